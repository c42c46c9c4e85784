"""Whole deals, in the form that `scripted_deals` takes."""

import random

from service.game.cards import DECK


def as_deal(deck):
    return {"hands": [deck[:16], deck[16:32], deck[32:48]], "kitty": deck[48:]}


def whole_deal(seed):
    return as_deal(random.Random(seed).sample(DECK, len(DECK)))
