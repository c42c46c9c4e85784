"""Playing one candidate move out to the end of the deal, in each of many layouts."""

from typing import NamedTuple

from three58.bots.strong.bitboards import (
    ALL_CARDS,
    DEALER,
    NO_TRUMP,
    UNNAMED,
    Floats,
    Integers,
    Position,
    after,
    left_of,
    random_cards,
    sign_of,
    tricks_of,
)
from three58.bots.strong.compiling import compiled, inner, lowest
from three58.bots.strong.evidence import ASIDE, Evidence
from three58.bots.strong.exchanges import Hands, exchanged, passed, usual_gift
from three58.bots.strong.inference import before_play
from three58.bots.strong.policy import played_out, score
from three58.bots.strong.rules_of_thumb import opened, usual_trump
from three58.bots.strong.sampling import BY_HABIT
from three58.game.cards import HAND_SIZE
from three58.game.rules import TRICKS_TO_WIN_OUTRIGHT

# In points. Winning gains two thirds of a game, and losing costs one third.
WORTH_OF_WINNING, COST_OF_LOSING = 10, 5
# Where the playouts can hardly tell two cards apart, the policy's own choice is the better guess.
WORTH_OF_POLICY = 0.01


class Candidate(NamedTuple):
    """A move. Whatever it leaves at the default is chosen by habit in the playout."""

    card: int = -1
    trump: int = UNNAMED
    passes: bool = False
    later: float = 0.0  # the points to expect from later deals, with what is then left to name
    discards: int = 0
    gives: bool = False  # whether the next two are gifts, and not a return
    to_left: int = 0
    to_right: int = 0


@compiled
def play_out(
    evidence: Evidence,
    candidate: Candidate,
    layouts: Integers,
    weights: Floats,
    tricks: Floats,
    worth: Floats,
    result: Floats,
) -> None:
    """Fill in the seat's `tricks` in each layout, and what the deal's end is `worth` to it.

    `result` is the part of that worth that comes from winning or losing the game.
    """
    options, bonus = evidence.options, candidate.later
    if candidate.card >= 0 and len(layouts) and not layouts[0, BY_HABIT] >> evidence.role & 1:
        bonus = WORTH_OF_POLICY * score(_now(evidence, layouts[0]), candidate.card, weights)
    for row in range(len(layouts)):
        if row and not candidate.passes and _is_repeat(layouts, row):
            tricks[row], worth[row], result[row] = tricks[row - 1], worth[row - 1], result[row - 1]
            continue
        position = _after_candidate(evidence, candidate, layouts[row])
        position = played_out(position, options, weights, layouts[row, BY_HABIT])
        tricks[row] = tricks_of(position, evidence.role)
        worth[row] = _points(evidence, position, evidence.role) + bonus
        result[row] = _worth_of_result(evidence, position)
        worth[row] += result[row]


@inner
def _points(evidence: Evidence, end: Position, role: int) -> int:
    sign = sign_of(end.trump)
    return sign * (tricks_of(end, role) - evidence.targets[role if sign > 0 else 2 - role])


@inner
def _worth_of_result(evidence: Evidence, end: Position) -> float:
    """The worth of winning or losing if this deal ends the game, and otherwise 0."""
    a, b, c = tricks_of(end, 0), tricks_of(end, 1), tricks_of(end, 2)
    if not (evidence.twelve_wins and sign_of(end.trump) * max(a, b, c) >= TRICKS_TO_WIN_OUTRIGHT):
        a = evidence.scores[0] + _points(evidence, end, 0)
        b = evidence.scores[1] + _points(evidence, end, 1)
        c = evidence.scores[2] + _points(evidence, end, 2)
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

    hands, kitty = (layout[0], layout[1], layout[2]), layout[ASIDE]
    trump = max(evidence.trump, candidate.trump)
    if candidate.passes:
        hands, kitty, suit = _dealt_again(evidence)
        trump = suit if trump == UNNAMED else trump
    if not candidate.gives:
        hands = passed(hands, candidate.to_left, left_of(role))
        hands = passed(hands, candidate.to_right, left_of(left_of(role)))
    for giver, receiver, most in evidence.gifts:
        if most and trump < NO_TRUMP:
            if candidate.gives and giver == role:
                gift = candidate.to_left if receiver == left_of(role) else candidate.to_right
            else:
                wanted = (
                    usual_trump(hands[giver]) if trump == UNNAMED and giver == DEALER else trump
                )
                gift = usual_gift(hands[giver], most, wanted, options)
            hands = exchanged(hands, giver, receiver, gift, trump, options)
    return opened(hands[0], hands[1], hands[2], kitty, trump, candidate.discards, options)


@inner
def _dealt_again(evidence: Evidence) -> tuple[Hands, int, int]:
    """New hands, a new kitty, and the suit that the dealer would name."""
    dealer = random_cards(ALL_CARDS, HAND_SIZE)
    leader = random_cards(ALL_CARDS & ~dealer, HAND_SIZE)
    third = random_cards(ALL_CARDS & ~dealer & ~leader, HAND_SIZE)
    seen = (random_cards(dealer, 6) if evidence.options.first_six else dealer) & evidence.open_suits
    suit = usual_trump(seen) if seen else lowest(evidence.open_suits) >> 4
    return (dealer, leader, third), ALL_CARDS & ~dealer & ~leader & ~third, suit
