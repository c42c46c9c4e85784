"""Reasons for a card in misère, where tricks are to be avoided."""

from collections.abc import Iterator

from three58.bots.counting import ABOVE, Count
from three58.features.advice.reasons.reason import Reason, because
from three58.game.cards import RANK, SUIT, WHOLE_SUIT, Card, of_suit
from three58.game.knowledge import Knowledge
from three58.game.rules import left_of
from three58.game.tricks import beats, winning_play


def for_leading(known: Knowledge, count: Count, card: Card) -> Iterator[Reason]:
    held, higher = of_suit(known.hand, SUIT[card]), count.outstanding(ABOVE[card])
    out = count.outstanding(WHOLE_SUIT[SUIT[card]])
    if higher and higher == out:
        yield because("safe_lead", card=card)
    if out and held == (card,):
        yield because("empty_suit.misere", card=card)
    if higher and card == held[0]:
        yield because("lead_low.misere", card=card)
    if 2 * len(higher) > len(out):
        yield because("safe_lead.likely", card=card, count=len(higher), out=len(out))


def for_following(known: Knowledge, count: Count, card: Card) -> Iterator[Reason]:
    best, held = winning_play(known.trick, None).card, of_suit(known.hand, SUIT[card])
    losers = [each for each in known.legal_cards if not beats(each, best, None)]
    if SUIT[card] != SUIT[best]:
        if held == (card,) and count.outstanding(WHOLE_SUIT[SUIT[card]]):
            yield because("empty_suit.misere", card=card)
        if RANK[card] == max(RANK[each] for each in known.hand):
            yield because("shed_high.hand", card=card)
        if card == held[-1]:
            yield because("shed_high.suit", card=card)
    elif card in losers:
        if card == losers[-1]:
            yield because("duck.high", card=card)
        if len(losers) < len(held):
            yield because("duck", card=card)
    elif not losers:
        may_overtake = count.may_hold[left_of(known.seat)].intersection(ABOVE[card])
        if card == held[-1]:
            yield because("shed_high.winning", card=card)
        elif card == held[0] and len(known.trick) == 1 and may_overtake:
            yield because("play_low.misere", card=card)
