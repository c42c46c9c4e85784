"""Reasons for the moves before the first trick: gifts, returns, contracts and discards."""

from collections.abc import Iterator

from three58.bots.counting import ABOVE, Count
from three58.bots.opening import worth
from three58.features.advice.reasons.reason import Reason, because
from three58.game.cards import RANK, RANKS, SUIT, SUITS, WHOLE_SUIT, Cards, of_suit, without
from three58.game.commands import Gift
from three58.game.contracts import MISERE, NO_TRUMP, PASS
from three58.game.knowledge import Knowledge

QUEEN = RANK["SQ"]
HIGH_RANKS = 3  # the ace, king and queen
MIDDLE_RANK = 8


def for_gifts(known: Knowledge, gifts: tuple[Gift, ...]) -> Iterator[Reason]:
    count, given = Count(known), tuple(card for gift in gifts for card in gift.cards)
    freely_answered = known.trump if known.rules.trump_return == "chosen" else None
    # For each card that must be answered with the best of its suit, the higher ones that may come.
    hopes = {
        card: count.may_hold[seat].intersection(ABOVE[card])
        for seat, cards in gifts
        for card in cards
        if SUIT[card] != freely_answered
    }
    for card, higher in hopes.items():
        if higher and SUIT[card] == known.trump:
            yield because("fetch_trump", card=card)
    for card, higher in hopes.items():
        if (ace := WHOLE_SUIT[SUIT[card]][-1]) in higher:
            yield because("fetch_ace", card=card, ace=ace)
    if given and all(map(hopes.get, given)) and _are_first(given, known.hand):
        yield because("give_low")


def for_contract(known: Knowledge, name: str) -> Iterator[Reason]:
    hand, size = known.hand, len(known.hand)
    held = {suit: of_suit(hand, suit) for suit in SUITS if suit in known.legal_contracts}
    high = sum(RANK[card] >= QUEEN for card in hand)
    usual_high = size * HIGH_RANKS / len(RANKS)
    if name in held:
        own = held.pop(name)
        if held and len(own) >= max(map(len, held.values())):
            as_long = [cards for cards in held.values() if len(cards) == len(own)]
            if as_long and _worth(own) > max(map(_worth, as_long)):
                yield because("strongest_suit", suit=name)
            yield because("longest_suit", suit=name, count=len(own))
    elif name == MISERE.name:
        if 2 * (low := sum(RANK[card] < MIDDLE_RANK for card in hand)) >= size:
            yield because("low_cards", count=low, size=size)
    elif name == NO_TRUMP.name and high > usual_high:
        yield because("high_cards", count=high, size=size)
    elif name == PASS and high < usual_high:
        yield because("weak_hand", count=high, size=size)
    longest = max(len(of_suit(hand, suit)) for suit in SUITS)
    if name in (NO_TRUMP.name, PASS) and longest <= size // len(SUITS) + 1:
        yield because("no_long_suit", count=longest)


def for_parting_with(known: Knowledge, cards: Cards) -> Iterator[Reason]:
    """For a discard or a return. Any card that the seat must also send back is already gone."""
    kept = without(known.legal_cards, cards)
    left = {SUIT[c]: len(of_suit(kept, SUIT[c])) for c in cards if SUIT[c] != known.trump}
    suit = min(left, key=left.__getitem__, default="")
    if known.contract == MISERE:
        if not left[suit]:
            yield because("empty_suit.misere_discard", suit=suit)
        if _are_first(cards, known.legal_cards[::-1]):
            yield because("shed_high.discard")
        return
    if suit and of_suit(kept, known.trump):
        if left[suit] == 0:
            yield because("empty_suit.discard", suit=suit)
        if left[suit] <= 1:
            yield because("shorten_suit.discard", suit=suit)
    if all(SUIT[card] != known.trump and RANK[card] < QUEEN for card in cards):
        yield because("keep_high" if known.trump else "keep_high.no_trump")


def _are_first(cards: Cards, hand: Cards) -> bool:
    """Whether, in each suit, they come before all the other cards of `hand`."""
    return all(c in of_suit(hand, SUIT[c])[: len(of_suit(cards, SUIT[c]))] for c in cards)


def _worth(cards: Cards) -> float:
    return sum(map(worth, cards))
