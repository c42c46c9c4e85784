"""A casual player: looks only at its hand and the trick, grabs what it can, and sometimes slips."""

from random import Random
from statistics import fmean

from three58.bots.opening import is_flat
from three58.game.cards import KITTY_SIZE, RANK, SUIT, SUITS, Card, Cards, of_suit
from three58.game.commands import Discard, Gift, Give, Move, NameContract, PlayCard, ReturnCards
from three58.game.contracts import MISERE, NO_TRUMP, PASS
from three58.game.knowledge import Knowledge
from three58.game.tricks import beats, winning_play

CHANCE_OF_A_SLIP = 0.35
# A hand is low if its mean rank is below this. The deck's mean rank is 8.
LOW_HAND = 7


def choose(known: Knowledge, rng: Random) -> Move:
    # Shuffled first, so that equal ranks do not always come in the order of the suits.
    cards = rng.sample(known.legal_cards, len(known.legal_cards))
    cards.sort(key=lambda card: (SUIT[card] == known.trump, RANK[card]))
    misere = known.contract == MISERE
    match known.phase:
        case "exchange":
            return Give(
                tuple(
                    Gift(due.to_seat, tuple(cards.pop(0) for _ in range(due.size)))
                    for due in known.gifts_due
                )
            )
        case "return":
            return ReturnCards(tuple(cards[: known.return_due]))
        case "trump":
            return NameContract(_obvious_call(known.hand, known.legal_contracts))
        case "discard":
            return Discard(tuple(cards[-KITTY_SIZE:] if misere else cards[:KITTY_SIZE]))
    if rng.random() < CHANCE_OF_A_SLIP:
        return PlayCard(rng.choice(cards))
    return PlayCard((_obvious_duck if misere else _obvious_card)(known, cards))


def _obvious_call(hand: Cards, legal: tuple[str, ...]) -> str:
    wishes = [MISERE.name, PASS] if fmean(RANK[card] for card in hand) < LOW_HAND else []
    if _looks_like_no_trump(hand):
        wishes.append(NO_TRUMP.name)
    wishes += sorted(SUITS, key=lambda suit: -len(of_suit(hand, suit)))
    return next((name for name in wishes if name in legal), legal[0])


def _looks_like_no_trump(hand: Cards) -> bool:
    """No long suit, and at least two aces."""
    return is_flat(hand) and sum(RANK[card] == 14 for card in hand) >= 2


def _obvious_card(known: Knowledge, cheapest_first: list[Card]) -> Card:
    if not known.trick:
        return max(cheapest_first, key=RANK.__getitem__)
    best = winning_play(known.trick, known.trump).card
    winners = [card for card in cheapest_first if beats(card, best, known.trump)]
    if not winners:
        return cheapest_first[0]
    is_last = len(known.trick) == 2
    return winners[0] if is_last or SUIT[winners[0]] != SUIT[best] else winners[-1]


def _obvious_duck(known: Knowledge, lowest_first: list[Card]) -> Card:
    if not known.trick:
        return lowest_first[0]
    best = winning_play(known.trick, None).card
    losers = [card for card in lowest_first if not beats(card, best, None)]
    return (losers or lowest_first)[-1]
