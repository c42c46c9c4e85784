"""Playing one candidate move out to the end of the deal, in each of many layouts."""

from typing import NamedTuple

from service.bots.strong.bitboards import (
    Floats,
    Integers,
    Position,
    after,
    tricks_of,
    whole_suit,
)
from service.bots.strong.compiling import compiled, highest, inner, size
from service.bots.strong.evidence import ASIDE, Evidence
from service.bots.strong.inference import before_play
from service.bots.strong.policy import played_out, score
from service.bots.strong.rules_of_thumb import opened
from service.bots.strong.sampling import BY_HABIT
from service.game.rules import TRICKS_TO_WIN_OUTRIGHT

# In tricks. Winning gains two thirds of a game, and losing costs one third.
WORTH_OF_WINNING, COST_OF_LOSING = 10, 5
# Where the playouts can hardly tell two cards apart, the policy's own choice is the better guess.
WORTH_OF_POLICY = 0.01


class Candidate(NamedTuple):
    """A move. Whatever it leaves at the default is chosen by habit in the playout."""

    card: int = -1
    trump: int = -1
    discards: int = 0
    gift_to_left: int = 0
    gift_to_right: int = 0


@compiled
def play_out(
    evidence: Evidence,
    candidate: Candidate,
    layouts: Integers,
    weights: Floats,
    tricks: Floats,
    worth: Floats,
) -> None:
    """Fill in the seat's `tricks` in each layout, and what the deal's end is `worth` to it."""
    options, liking = evidence.options, 0.0
    if candidate.card >= 0 and not layouts[0, BY_HABIT] >> evidence.role & 1:
        liking = WORTH_OF_POLICY * score(_now(evidence, layouts[0]), candidate.card, weights)
    for row in range(len(layouts)):
        if row and _is_repeat(layouts, row):
            tricks[row], worth[row] = tricks[row - 1], worth[row - 1]
            continue
        position = _after_candidate(evidence, candidate, layouts[row])
        position = played_out(position, options, weights, layouts[row, BY_HABIT])
        tricks[row] = tricks_of(position, evidence.role)
        worth[row] = tricks[row] + liking
        worth[row] += _worth_of_result(evidence, position)


@inner
def _worth_of_result(evidence: Evidence, end: Position) -> float:
    """What it is worth that this deal ends the game, or nothing if the game goes on."""
    a, b, c = tricks_of(end, 0), tricks_of(end, 1), tricks_of(end, 2)
    if not (evidence.twelve_wins and max(a, b, c) >= TRICKS_TO_WIN_OUTRIGHT):
        a, b, c = a + evidence.totals[0], b + evidence.totals[1], c + evidence.totals[2]
        if not (evidence.is_last_deal or 0 < evidence.points_to_win <= max(a, b, c)):
            return 0.0
    best = max(a, b, c)
    share = ((a, b, c)[evidence.role] == best) / ((a == best) + (b == best) + (c == best))
    return share * (WORTH_OF_WINNING + COST_OF_LOSING) - COST_OF_LOSING


@inner
def _is_repeat(layouts: Integers, row: int) -> bool:
    now, last = layouts[row], layouts[row - 1]
    same_cards = now[0] == last[0] and now[1] == last[1] and now[2] == last[2]
    return bool(same_cards and now[BY_HABIT] == last[BY_HABIT])


@inner
def _now(evidence: Evidence, layout: Integers) -> Position:
    position = before_play(evidence, layout)
    for card in evidence.plays:
        position = after(position, card, evidence.options)
    return position


@inner
def _after_candidate(evidence: Evidence, candidate: Candidate, layout: Integers) -> Position:
    options, role = evidence.options, evidence.role
    if candidate.card >= 0:
        return after(_now(evidence, layout), candidate.card, options)

    left, back_from_left = _exchanged(layout[(role + 1) % 3], candidate.gift_to_left)
    right, back_from_right = _exchanged(layout[(role + 2) % 3], candidate.gift_to_right)
    own = layout[role] & ~candidate.gift_to_left & ~candidate.gift_to_right
    hands = (own | back_from_left | back_from_right, left, right)
    dealer, leader, third = hands[(3 - role) % 3], hands[(4 - role) % 3], hands[(5 - role) % 3]
    trump = max(evidence.trump, candidate.trump)
    return opened(dealer, leader, third, layout[ASIDE], trump, candidate.discards, options)


@inner
def _exchanged(hand: int, gift: int) -> tuple[int, int]:
    """The receiver's hand afterwards, and the cards that it returns."""
    hand, returned = hand | gift, 0
    for suit in range(4):
        for _ in range(size(gift & whole_suit(suit))):
            returned |= 1 << highest(hand & ~returned & whole_suit(suit))
    return hand & ~returned, returned
