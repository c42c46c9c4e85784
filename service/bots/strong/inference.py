"""How well a layout of the hidden cards explains what the other seats chose to do.

These are logs of odds, and never minus infinity: odd play makes a layout rare, not impossible.
"""

import numpy as np

from service.bots.strong.bitboards import (
    DEALER,
    Floats,
    Integers,
    Position,
    after,
    distinct_cards,
    first_lead,
    whole_suit,
)
from service.bots.strong.compiling import highest, inner, lowest, size
from service.bots.strong.evidence import Evidence
from service.bots.strong.policy import score

# Opponents are not the policy: its preferences are softened, and any card may be a whim.
TRUST_IN_POLICY = 0.6
CHANCE_OF_A_WHIM = 0.1

# The costs of a dealer's unlikely choices.
DISCARDING_RANK = (0.0, 0.0, 0.0, 0.1, 0.2, 0.3, 0.5, 0.8, 1.2, 1.8, 2.7, 4.0, 6.0)
DISCARDING_A_TRUMP = 6.0
DISCARDING_OVER_A_LOWER_CARD = 0.8
DISCARDING_PER_CARD_KEPT = 0.2
SIDE_SUIT_PER_CARD_LONGER = 1.1


@inner
def odds_of_opening(evidence: Evidence, layout: Integers) -> float:
    """Dealers name a long suit, and lay away the lowest cards of short side suits."""
    if evidence.role == DEALER or evidence.trump < 0:
        return 0.0
    kept, discards = layout[DEALER] | evidence.played[DEALER], layout[3]
    trumps = whole_suit(evidence.trump)
    cost = DISCARDING_A_TRUMP * size(discards & trumps)
    for suit in range(4):
        if suit != evidence.trump:
            held, laid = kept & whole_suit(suit), discards & whole_suit(suit)
            excess = size(held | laid) - size(kept & trumps)
            cost += SIDE_SUIT_PER_CARD_LONGER * max(0, excess + 1)
            cost += DISCARDING_PER_CARD_KEPT * size(laid) * size(held)
            while laid:
                card = lowest(laid)
                laid &= laid - 1
                cost += DISCARDING_RANK[card & 15]
                cost += DISCARDING_OVER_A_LOWER_CARD * size(held & (1 << card) - 1)
    return -cost


@inner
def before_play(evidence: Evidence, layout: Integers) -> Position:
    dealer, leader, third = evidence.played
    return first_lead(
        layout[0] | dealer, layout[1] | leader, layout[2] | third, layout[3], evidence.trump
    )


@inner
def odds_of_play(evidence: Evidence, layout: Integers, weights: Floats) -> float:
    position, chance = before_play(evidence, layout), 1.0
    for card in evidence.plays:
        if position.role != evidence.role:
            chance *= _chance_of(
                card, position, distinct_cards(position, evidence.options), weights
            )
        position = after(position, card, evidence.options)
    return float(np.log(chance))


@inner
def _chance_of(card: int, position: Position, choices: int, weights: Floats) -> float:
    count = size(choices)
    if count == 1:
        return 1.0
    chosen = highest(choices & (2 << card) - 1)  # the one that stands for its equals
    total = odds_of_chosen = 0.0
    while choices:
        choice = lowest(choices)
        choices &= choices - 1
        odds = np.exp(np.float32(TRUST_IN_POLICY * score(position, choice, weights)))
        total += odds
        if choice == chosen:
            odds_of_chosen = odds
    return (1 - CHANCE_OF_A_WHIM) * odds_of_chosen / total + CHANCE_OF_A_WHIM / count
