"""Card counting: where the cards that a seat cannot see may lie.

Only what the rules prove is ruled out, never what good play suggests, so the true deal is always
among those that a count allows.
"""

from bisect import bisect
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import prod

from three58.game.cards import (
    DECK,
    HAND_SIZE,
    KITTY_SIZE,
    RANK,
    SUIT,
    SUITS,
    WHOLE_SUIT,
    Card,
    Cards,
    Suit,
)
from three58.game.contracts import Contract
from three58.game.duties import playable
from three58.game.exchange import cards_owed
from three58.game.knowledge import Knowledge
from three58.game.rules import SEATS, Rules
from three58.game.tricks import Play

ABOVE = {card: WHOLE_SUIT[SUIT[card]][RANK[card] - 1 :] for card in DECK}
ACES = tuple(WHOLE_SUIT[suit][-1] for suit in SUITS)


class Count:
    """One seat's count, in any phase."""

    def __init__(self, known: Knowledge) -> None:
        seen = {*known.hand, *known.discards, *(card for _, card in known.plays)}
        self.unseen: Cards = tuple(card for card in DECK if card not in seen)
        self.opponents = tuple(seat for seat in SEATS if seat != known.seat)
        self.may_hold = {seat: set(self.unseen) for seat in self.opponents}
        by_play = [(seat, cards) for _, seat, cards in denied_by_play(known)]
        for seat, cards in (*denied_by_exchange(known), *by_play):
            if seat != known.seat:
                self.may_hold[seat].difference_update(cards)

        self.hand_size = hand_sizes(known)
        self.unseen_discards = KITTY_SIZE - len(known.discards)
        self._known = known

    def places(self) -> dict[int | None, tuple[set[Card], int]]:
        """For each place where unseen cards lie: the cards that may be there, and how many are.

        The keys are the opponents' seats, and None for the cards set aside: the kitty until the
        dealer takes it, and then the discards. A dealer that has seen only its first six cards has
        a place too, for its other ten.
        """
        known = self._known
        places: dict[int | None, tuple[set[Card], int]] = {}
        # A kitty card that had to be shown outranks the dealer's best of its suit, so the dealer
        # holds no higher one that was not shown.
        telling = () if known.rules.kitty_shown else known.shown
        above_shown = {higher for card in telling for higher in ABOVE[card]} - {*telling}
        for seat in self.opponents:
            denied = above_shown if seat == known.dealer else set()
            places[seat] = self.may_hold[seat] - denied, self.hand_size[seat]
        if face_down := self.hand_size[known.seat] - len(known.hand):
            places[known.seat] = set(self.unseen), face_down
        if known.phase == "play":
            denials = denied_by_exchange(known)
            never = {card for seat, cards in denials if seat == known.dealer for card in cards}
            never |= above_shown | set(() if known.rules.kitty_first else known.shown)
        else:  # the kitty cannot hold a card that has been in a hand
            never = {c for each in known.exchanges for c in each.given + (each.returned or ())}
        aside = len(self.unseen) - sum(room for _, room in places.values())
        return {**places, None: (set(self.unseen) - never, aside)}

    def is_void(self, seat: int, suit: Suit | None) -> bool:
        return self.may_hold[seat].isdisjoint(WHOLE_SUIT[suit])

    def is_master(self, card: Card) -> bool:
        """Whether no opponent can hold a higher card of its suit."""
        return all(cards.isdisjoint(ABOVE[card]) for cards in self.may_hold.values())

    def outstanding(self, cards: Cards) -> Cards:
        """Those of the cards that an opponent may hold."""
        return tuple(c for c in cards if any(c in held for held in self.may_hold.values()))

    def chance_of_holding(self, seat: int, card: Card) -> float:
        """An estimate: the card is as likely to be in one place open to it as in another."""
        if card not in self.may_hold[seat]:
            return 0.0
        places = sum(self.hand_size[each] for each in self.opponents if card in self.may_hold[each])
        return self.hand_size[seat] / max(1, places + self.unseen_discards)

    def chance_of_any(self, seat: int, cards: Iterable[Card]) -> float:
        return 1 - prod(1 - self.chance_of_holding(seat, card) for card in cards)


def hand_sizes(known: Knowledge) -> list[int]:
    """Each seat's hand size. An exchange between the other two is taken to be complete."""
    sizes = [HAND_SIZE] * len(SEATS)
    for seat, _ in known.plays:
        sizes[seat] -= 1
    for gift in known.exchanges:
        if gift.returned is None:
            sizes[gift.from_seat] -= len(gift.given)
            sizes[gift.to_seat] += len(gift.given)
    if known.phase == "discard" and known.rules.kitty_first:
        sizes[known.dealer] += KITTY_SIZE
    return sizes


def denied_by_play(known: Knowledge) -> Iterator[tuple[int, int, Cards]]:
    """Yield a play's index, its seat, and the cards that the play proves the seat did not hold."""
    for place, (seat, card) in enumerate(known.plays):
        if cards := _denied(card, known.plays[:place], known.contract, known.rules):
            yield place, seat, cards


@lru_cache(maxsize=4_096)  # every later count of the deal asks the same again
def _denied(card: Card, before: tuple[Play, ...], contract: Contract, rules: Rules) -> Cards:
    """The cards that forbid playing `card`, those of the suit led first.

    A play is illegal only if a single other card in the hand forbids it, and then any higher card
    of that suit would too. So the rules need only be asked about a few hands of two cards.
    """

    def forbids(*others: Card) -> bool:
        return card not in playable((card, *others), before, contract, rules)

    if not forbids(*ACES):
        return ()
    trick = before[len(before) // 3 * 3 :]
    led = SUIT[trick[0].card] if trick else None
    suits = [WHOLE_SUIT[suit] for suit in sorted(SUITS, key=lambda suit: suit != led)]
    return tuple(
        other
        for cards in suits
        if forbids(cards[-1])
        for other in cards[bisect(cards, False, key=forbids) :]
    )


def denied_by_exchange(known: Knowledge) -> Iterator[tuple[int, Cards]]:
    """Yield a seat, and cards that the exchange or the shown kitty proves it does not hold."""
    for seat in SEATS:
        if seat != known.dealer:
            yield seat, known.shown
    for exchange in known.exchanges:
        giver, receiver, returned = exchange.from_seat, exchange.to_seat, exchange.returned or ()
        bystander = sum(SEATS) - giver - receiver
        if receiver == known.seat:
            yield bystander, returned
            continue
        # A card that was owed, unlike one that was chosen, was the receiver's best of its suit. No
        # later gift changes that, and a better card from the kitty has to be shown.
        for card in cards_owed(returned, exchange.given, known.trump, known.rules):
            yield receiver, tuple(higher for higher in ABOVE[card] if higher not in known.shown)
        # A gift that has been answered may be passed on, as the return to a later giver.
        givers = [due.from_seat for due in known.schedule if due.size]
        if not returned or givers[-1:] == [giver]:
            yield bystander, exchange.given
