"""Telling when two moves must have the same outcome."""

from collections.abc import Hashable

from three58.game.cards import DECK, RANK, SUIT, Card, of_suit
from three58.game.commands import Discard, Give, Move, PlayCard, ReturnCards
from three58.game.knowledge import Knowledge
from three58.game.tricks import winning_play


def effect(known: Knowledge, move: Move) -> Hashable:
    """A value that is equal for equivalent moves.

    Cards of adjacent rank are equivalent when played or discarded. They are not when given to
    another seat, since the card given may later meet the card kept in a trick.
    """
    match move:
        case PlayCard(card):
            return _standing(known, card)
        case Discard(cards):
            return tuple(sorted(_standing(known, card) for card in cards))
        case ReturnCards(cards):
            return frozenset(cards)
        case Give(gifts):
            return frozenset((seat, card) for seat, cards in gifts for card in cards)
    return move


def _standing(known: Knowledge, card: Card) -> tuple[str, int]:
    """The card's suit, and how many higher cards of that suit it may still have to face."""
    harmless = {*known.hand, *known.discards, *(play.card for play in known.plays)}
    if known.trick:
        harmless.remove(winning_play(known.trick, known.trump).card)
    rivals = (other for other in of_suit(DECK, SUIT[card]) if other not in harmless)
    return SUIT[card], sum(RANK[rival] > RANK[card] for rival in rivals)
