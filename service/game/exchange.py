"""The exchange: who gives, what comes back, and what the dealer must then show."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from service.game.cards import RANK, SUIT, Cards, in_order, of_suit
from service.game.rules import SEATS, Rules, next_dealer, target


class GiftDue(NamedTuple):
    from_seat: int
    to_seat: int
    size: int


def gifts_due(
    rules: Rules, deal: int, previous_dealer: int, previous_points: Sequence[int]
) -> tuple[GiftDue, ...]:
    """The gifts that open deal number `deal`, in the order in which they are made."""
    if rules.amnesty and deal % 3 == 1:
        return ()
    by_new_target = rules.exchange_order == "new_target"
    dealer = next_dealer(previous_dealer, rules) if by_new_target else previous_dealer
    up = [seat for seat in SEATS if previous_points[seat] > 0]
    down = [seat for seat in SEATS if previous_points[seat] < 0]
    # One side is always a single seat, so the smaller margin is the other seat's own.
    return tuple(
        GiftDue(giver, receiver, min(previous_points[giver], -previous_points[receiver]))
        for giver in sorted(up, key=lambda seat: -target(seat, dealer, rules))
        for receiver in down
    )


def cards_to_return(hand: Cards, given: Cards) -> Cards:
    """For each card given, the receiver's highest of that suit, the gift counted in."""
    held = in_order(hand + given)
    per_suit = Counter(SUIT[card] for card in given)
    return in_order(card for suit, k in per_suit.items() for card in of_suit(held, suit)[-k:])


def cards_to_show(kitty: Cards, returned: Cards) -> Cards:
    """The kitty cards that outrank a card that the dealer returned in their suit."""
    return tuple(
        card
        for card in kitty
        if any(RANK[card] > RANK[other] for other in of_suit(returned, SUIT[card]))
    )
