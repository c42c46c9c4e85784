"""The card that a good player would pick from several that a search cannot tell apart."""

from three58.bots import medium
from three58.game.cards import SUIT, Card, Cards, of_suit
from three58.game.commands import PlayCard
from three58.game.contracts import MISERE
from three58.game.knowledge import Knowledge
from three58.game.tricks import beats, winning_play


def natural_card(known: Knowledge, found: Card, tied: Cards) -> Card:
    """The club player's card if it is among `tied`, or else the search's own at the least cost.

    Of the cards that do the same to the trick, that is the lowest, and in misère the highest.
    """
    usual = medium.choose(known)
    if isinstance(usual, PlayCard) and usual.card in tied:
        return usual.card
    if not known.trick:
        return found
    best = winning_play(known.trick, known.trump).card
    wins = beats(found, best, known.trump)
    alike = [card for card in of_suit(tied, SUIT[found]) if beats(card, best, known.trump) == wins]
    return alike[-1] if known.contract == MISERE else alike[0]
