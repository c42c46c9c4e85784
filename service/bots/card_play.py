"""A club player's choice of a card to play, from a count of the cards."""

from service.bots.counting import ABOVE, WHOLE_SUIT, Count
from service.game.cards import RANK, SUIT, Card, of_suit
from service.game.knowledge import Knowledge
from service.game.rules import left_of
from service.game.tricks import beats, winning_play

SAFE_TO_LEAD = 0.6
SAFE_TO_FOLLOW = 0.5
DRAW = 1.0
LONG = 1
CASHFIRST = 0
HIGHLOW = 0
SHED = 1

def best_card(known: Knowledge) -> Card:
    if len(known.legal_cards) == 1:
        return known.legal_cards[0]
    count = Count(known)
    return _follow(known, count) if known.trick else _lead(known, count)


def _lead(known: Knowledge, count: Count) -> Card:
    trumps = of_suit(known.hand, known.trump)
    side_cards = [card for card in known.hand if SUIT[card] != known.trump]
    trumps_against = max(
        sum(count.chance_of_holding(seat, card) for card in WHOLE_SUIT[known.trump])
        for seat in count.opponents
    )
    can_draw_trumps = 0 < trumps_against < len(trumps) * DRAW
    if can_draw_trumps and count.is_master(trumps[-1]) and not CASHFIRST:
        return trumps[-1]
    if not side_cards:
        return trumps[-1] if count.is_master(trumps[-1]) else trumps[0]

    def safety(card: Card) -> float:
        first, second = (_chance_to_pass(known, count, card, SUIT[card], seat) for seat in count.opponents)
        return first * second

    safest = max(side_cards, key=safety)
    if safety(safest) >= SAFE_TO_LEAD:
        return safest
    if can_draw_trumps and CASHFIRST and count.is_master(trumps[-1]):
        return trumps[-1]
    if can_draw_trumps and HIGHLOW:
        return trumps[0]
    return max(side_cards, key=lambda card: (LONG * len(of_suit(known.hand, SUIT[card])), -RANK[card]))


def _follow(known: Knowledge, count: Count) -> Card:
    led, best = SUIT[known.trick[0].card], winning_play(known.trick, known.trump).card
    winners = [card for card in known.legal_cards if beats(card, best, known.trump)]
    if winners and len(known.trick) == 2:
        return winners[0]
    for card in winners:
        if _chance_to_pass(known, count, card, led, left_of(known.seat)) >= SAFE_TO_FOLLOW:
            return card
    return min(
        known.legal_cards,
        key=lambda card: (SUIT[card] == known.trump, count.is_master(card), RANK[card] + SHED * len(of_suit(known.hand, SUIT[card]))),
    )


def _chance_to_pass(known: Knowledge, count: Count, card: Card, led: str, seat: int) -> float:
    """The chance that `seat` cannot beat `card` in a trick of the suit `led`."""
    higher = count.chance_of_any(seat, ABOVE[card])
    if led == known.trump:
        return 1 - higher
    void = 1 - count.chance_of_any(seat, WHOLE_SUIT[led])
    if SUIT[card] == known.trump:
        return 1 - void * higher
    return 1 - higher - void * count.chance_of_any(seat, WHOLE_SUIT[known.trump])
