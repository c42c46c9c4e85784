"""Which cards may be played to a trick, and who wins it."""

from typing import NamedTuple, TypeAlias

from service.game.cards import RANK, SUIT, Card, Cards, Suit, of_suit
from service.game.rules import Rules


class Play(NamedTuple):
    seat: int
    card: Card


Trick: TypeAlias = tuple[Play, ...]


def beats(card: Card, best: Card, trump: Suit | None) -> bool:
    """Whether `card` would take the lead from `best`, the card that is winning the trick."""
    if SUIT[card] == SUIT[best]:
        return RANK[card] > RANK[best]
    return SUIT[card] == trump


def winning_play(trick: Trick, trump: Suit | None) -> Play:
    best = trick[0]
    for play in trick[1:]:
        if beats(play.card, best.card, trump):
            best = play
    return best


def duties(hand: Cards, trick: Trick, trump: Suit | None, rules: Rules) -> dict[str, Cards]:
    """Each rule that binds this hand, in the order applied, with the cards that it leaves."""
    if not trick:
        return {}
    binding = {}
    if cards := of_suit(hand, SUIT[trick[0].card]):
        binding["must_follow_suit"] = cards
    elif rules.must_trump and (cards := of_suit(hand, trump)):
        binding["must_trump"] = cards
    if rules.must_overtake:
        cards = cards or hand
        best = winning_play(trick, trump).card
        can_win = {SUIT[card] for card in cards if beats(card, best, trump)}
        binding["must_overtake"] = tuple(
            card for card in cards if SUIT[card] not in can_win or beats(card, best, trump)
        )
    return binding


def playable(hand: Cards, trick: Trick, trump: Suit | None, rules: Rules) -> Cards:
    return next(reversed(duties(hand, trick, trump, rules).values()), hand)
