"""Reasons for a card, in a contract in which tricks are wanted."""

from collections.abc import Iterator

from three58.bots.counting import ABOVE, Count
from three58.features.advice.reasons.reason import Reason, because
from three58.game.cards import SUIT, SUITS, WHOLE_SUIT, Card, Suit, of_suit, without
from three58.game.knowledge import Knowledge
from three58.game.rules import left_of
from three58.game.tricks import beats, winning_play

LONG_SUIT = 3  # cards, at the least
MOST_GUARDS = 2  # A queen needs two. A card that needs more is seldom worth guarding.


def for_leading(known: Knowledge, count: Count, card: Card) -> Iterator[Reason]:
    suit, trump = SUIT[card], known.trump
    held, out = of_suit(known.hand, suit), count.outstanding(WHOLE_SUIT[suit])
    is_master, is_long = count.is_master(card), 0 < len(out) < 2 * len(held)
    if suit == trump and out and is_master:
        yield because("draw_trumps.top", card=card)
    if _is_sure(known, count, card):
        yield because("sure_winner", card=card)
    if suit == trump:
        if is_long:
            yield because("draw_trumps.length", card=card, held=len(held), out=len(out))
            if count.outstanding(ABOVE[card]) != count.outstanding(ABOVE[held[-1]]):
                yield because("draw_trumps.low", card=card, kept=held[-1])
    elif _may_be_trumped_at_once(known, count, card):
        if known.rules.must_trump:
            yield because("force_trump", card=card, suit=suit)
    elif is_master and trump:
        yield because("cash_winner", card=card)
    if is_master:
        return
    yield from _shortening(known, count, card)
    if kept := without(held, (card,)):
        above = count.outstanding(ABOVE[kept[-1]])
        if len(above) == 1:
            yield because("set_up_winner", card=card, higher=above[0], kept=kept[-1])
        if len(above) <= MOST_GUARDS and above == count.outstanding(ABOVE[card]):
            yield because("set_up_winner.sequence", card=card, kept=kept[-1])
    if suit == trump:
        return
    if is_long and _is_longest_side_suit(known, suit):
        yield because("long_suit", card=card)
    if card == held[0] and any(SUIT[c] == trump or count.is_master(c) for c in known.hand):
        yield because("lead_low", card=card)


def for_following(known: Knowledge, count: Count, card: Card) -> Iterator[Reason]:
    suit, led = SUIT[card], SUIT[known.trick[0].card]
    best = winning_play(known.trick, known.trump).card
    winners = [each for each in known.legal_cards if beats(each, best, known.trump)]
    if card in winners:
        if [card] == [each for each in winners if _is_sure(known, count, each)][:1]:
            yield because("win_cheaply", card=card)
        if suit != led and card == winners[0]:
            yield because("trump_low", card=card, suit=led)
        if _is_sure(known, count, card):
            yield because("sure_winner", card=card)
            return
        if [card] == [each for each in winners if count.is_master(each)][:1]:
            if not _may_be_trumped_at_once(known, count, card):
                yield because("cash_winner", card=card)
        elif not count.is_master(card):
            out = count.outstanding(WHOLE_SUIT[suit])
            if 2 * (higher := len(count.outstanding(ABOVE[card]))) < len(out):
                yield because("force_high.few", card=card, count=higher)
            yield because("force_high", card=card)
        return
    if suit != led:
        yield from _shortening(known, count, card)
        for kept in _just_guarded(known, count):
            if SUIT[kept] != suit:
                yield because("keep_guard", card=card, kept=kept)
    if card == of_suit(known.legal_cards, suit)[0]:
        if winners:
            yield because("hold_back", card=card, kept=winners[-1])
        elif suit == led or not (suit == known.trump or count.is_master(card)):
            yield because("play_low", card=card)
            if suit != led and _is_longest_side_suit(known, suit):
                yield because("play_low.spare", card=card)
    if suit != led and not count.is_master(card):
        masters = (c for c in known.legal_cards[::-1] if count.is_master(c) and SUIT[c] != suit)
        if master := next(masters, None):
            yield because("keep_winner", card=card, kept=master)


def _still_to_play(known: Knowledge) -> list[int]:
    return [left_of(known.seat), left_of(left_of(known.seat))][: 2 - len(known.trick)]


def _is_longest_side_suit(known: Knowledge, suit: Suit) -> bool:
    longest = max(len(of_suit(known.hand, each)) for each in SUITS if each != known.trump)
    return len(of_suit(known.hand, suit)) == longest >= LONG_SUIT


def _is_sure(known: Knowledge, count: Count, card: Card) -> bool:
    """Whether nobody who is still to play can hold a card that beats it."""
    threats = (other for seat in _still_to_play(known) for other in count.may_hold[seat])
    return not any(beats(other, card, known.trump) for other in threats)


def _may_be_trumped_at_once(known: Knowledge, count: Count, card: Card) -> bool:
    """Whether someone still to play is known to have none of its suit, and may have a trump."""
    return bool(known.trump) and any(
        count.is_void(seat, SUIT[card]) and not count.is_void(seat, known.trump)
        for seat in _still_to_play(known)
    )


def _shortening(known: Knowledge, count: Count, card: Card) -> Iterator[Reason]:
    """A side suit can be trumped once it is gone, if an opponent can still lead it."""
    suit = SUIT[card]
    can_trump = suit != known.trump and of_suit(known.hand, known.trump)
    if can_trump and count.outstanding(WHOLE_SUIT[suit]):
        match len(of_suit(known.hand, suit)):
            case 1:
                yield because("empty_suit", card=card)
            case 2:
                yield because("shorten_suit", card=card)


def _just_guarded(known: Knowledge, count: Count) -> Iterator[Card]:
    """Each top card that has exactly one low card to play under every higher one that is out."""
    for suit in SUITS:
        held = of_suit(known.legal_cards, suit)
        guards = len(held) - 1
        if 0 < guards <= MOST_GUARDS and len(count.outstanding(ABOVE[held[-1]])) == guards:
            yield held[-1]
