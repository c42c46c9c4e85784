"""Card counting: where the cards that a seat cannot see may lie.

Only what the rules prove is ruled out, never what good play suggests, so the true deal is always
among those that a count allows.
"""

from collections.abc import Iterable, Iterator
from math import prod

from service.game.cards import (
    DECK,
    HAND_SIZE,
    KITTY_SIZE,
    RANK,
    SUIT,
    SUITS,
    Card,
    Cards,
    Suit,
    of_suit,
)
from service.game.knowledge import Knowledge
from service.game.rules import SEATS
from service.game.tricks import beats, winning_play

WHOLE_SUIT: dict[Suit | None, Cards] = {suit: of_suit(DECK, suit) for suit in SUITS}
ABOVE = {card: WHOLE_SUIT[SUIT[card]][RANK[card] - 1 :] for card in DECK}


class Count:
    """One seat's count, once the dealer has discarded."""

    def __init__(self, known: Knowledge) -> None:
        seen = {*known.hand, *known.discards, *(card for _, card in known.plays)}
        self.unseen: Cards = tuple(card for card in DECK if card not in seen)
        self.opponents = tuple(seat for seat in SEATS if seat != known.seat)
        self.may_hold = {seat: set(self.unseen) for seat in self.opponents}
        by_play = [(seat, cards) for _, seat, cards in denied_by_play(known)]
        for seat, cards in (*denied_by_exchange(known), *by_play):
            if seat != known.seat:
                self.may_hold[seat].difference_update(cards)

        players = [seat for seat, _ in known.plays]
        self.hand_size = {seat: HAND_SIZE - players.count(seat) for seat in self.opponents}
        self.unseen_discards = KITTY_SIZE - len(known.discards)
        self._known = known

    def places(self) -> dict[int | None, tuple[set[Card], int]]:
        """For each opponent, and for None, the cards aside: which may lie there, and how many do.

        Aside is the kitty until the dealer takes it, and the discards after.
        """
        known = self._known
        places: dict[int | None, tuple[set[Card], int]] = {}
        # A shown card outranks the dealer's best of its suit, which tells the third seat too.
        above_shown = {higher for card in known.shown for higher in ABOVE[card]} - {*known.shown}
        for seat in self.opponents:
            denied = above_shown if seat == known.dealer else set()
            places[seat] = self.may_hold[seat] - denied, self.hand_size[seat]
        if known.phase == "play":
            denials = denied_by_exchange(known)
            never = {card for seat, cards in denials if seat == known.dealer for card in cards}
            never |= above_shown | set(() if known.rules.kitty_first else known.shown)
        else:  # no card that has been in a hand
            never = {c for each in known.exchanges for c in each.given + (each.returned or ())}
        aside = len(self.unseen) - sum(self.hand_size.values())
        return {**places, None: (set(self.unseen) - never, aside)}

    def is_void(self, seat: int, suit: Suit | None) -> bool:
        return self.may_hold[seat].isdisjoint(WHOLE_SUIT[suit])

    def is_master(self, card: Card) -> bool:
        """Whether no opponent can hold a higher card of its suit."""
        return all(cards.isdisjoint(ABOVE[card]) for cards in self.may_hold.values())

    def chance_of_holding(self, seat: int, card: Card) -> float:
        """An estimate: the card is as likely to be in one place open to it as in another."""
        if card not in self.may_hold[seat]:
            return 0.0
        places = sum(self.hand_size[each] for each in self.opponents if card in self.may_hold[each])
        return self.hand_size[seat] / max(1, places + self.unseen_discards)

    def chance_of_any(self, seat: int, cards: Iterable[Card]) -> float:
        return 1 - prod(1 - self.chance_of_holding(seat, card) for card in cards)


def denied_by_play(known: Knowledge) -> Iterator[tuple[int, int, Cards]]:
    """Plays by their place, each with its seat and the cards that would have made it illegal."""
    for position, (seat, card) in enumerate(known.plays):
        before = known.plays[position - position % 3 : position]
        if not before:
            continue
        led = SUIT[before[0].card]
        if SUIT[card] != led:
            yield position, seat, WHOLE_SUIT[led]
            if known.rules.must_trump and known.trump and SUIT[card] != known.trump:
                yield position, seat, WHOLE_SUIT[known.trump]
        if known.rules.must_overtake:
            best = winning_play(before, known.trump).card
            if SUIT[card] == SUIT[best] and not beats(card, best, known.trump):
                yield position, seat, ABOVE[best]


def denied_by_exchange(known: Knowledge) -> Iterator[tuple[int, Cards]]:
    """Seats, each with cards that the exchange or the shown kitty puts elsewhere."""
    for seat in SEATS:
        if seat != known.dealer:
            yield seat, known.shown
    for exchange in known.exchanges:
        giver, receiver, returned = exchange.from_seat, exchange.to_seat, exchange.returned or ()
        bystander = sum(SEATS) - giver - receiver
        if receiver == known.seat:
            yield bystander, returned
            continue
        # What came back was the receiver's best. A later gift cannot raise that, and a better
        # card from the kitty has to be shown.
        for card in returned:
            yield receiver, tuple(higher for higher in ABOVE[card] if higher not in known.shown)
        # A gift may have been passed on, as the return to a second giver.
        if known.schedule and known.schedule[-1].from_seat == giver:
            yield bystander, exchange.given
