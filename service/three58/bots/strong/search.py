"""Choosing a move: candidates race over the same layouts, and those left far behind drop out."""

from collections.abc import Callable
from functools import cache, partial
from random import Random
from typing import NamedTuple

import numpy as np

from three58.bots.natural import natural_card
from three58.bots.strong.candidates import candidate_of, candidates
from three58.bots.strong.evidence import Evidence, evidence_of
from three58.bots.strong.playouts import Candidate
from three58.bots.strong.policy import weights_for
from three58.bots.strong.sampling import Walk, blank_layouts
from three58.bots.strong.trials import BATCHES, Gap, Trial
from three58.game.cards import HAND_SIZE, SUIT, Card, Cards
from three58.game.commands import Move, PlayCard
from three58.game.knowledge import Knowledge

# A candidate drops out when it trails the leader by this many standard errors. Neighbouring
# layouts are alike, so the errors are larger than they seem.
HOPELESS = 3.0
# These points are added to each candidate's gap to the leader, so that a dead heat ends early.
NEGLIGIBLE = 0.003
# However unsure the search is, advice gives up no more points than this for a more natural card.
WIDEST_TIE = 0.04


class Outlook(NamedTuple):
    """What the seat can expect from this deal."""

    tricks: float
    points: float


class Advice(NamedTuple):
    move: Move
    options: dict[Move, Outlook]
    gaps: dict[Move, Gap]  # from `move`, for `also` or else every option, unless it is equivalent


class Style(NamedTuple):
    playouts: int  # at most, for one move
    rounds: int  # of the race
    most_layouts: int
    steps: int  # of the walk, from one layout to the next. More make them less alike
    infer: bool  # reads opponents and plays out by the learned policy; else all play by habit


STRONG = Style(playouts=5000, rounds=5, most_layouts=1000, steps=4, infer=True)
# From the full search to the shortest. A worker that is behind uses the later ones.
EFFORTS = (
    STRONG,
    Style(playouts=1000, rounds=2, most_layouts=200, steps=2, infer=True),
    Style(playouts=250, rounds=1, most_layouts=50, steps=2, infer=True),
)
# The baseline that the arena measures against.
FLAT = Style(playouts=2000, rounds=1, most_layouts=2000, steps=1, infer=False)


def best_move(known: Knowledge, rng: Random, style: Style) -> Move:
    moves = candidates(known)
    if len(set(moves.values())) == 1:
        return next(iter(moves))
    return _race(known, moves, rng, style).winner


def advice(known: Knowledge, rng: Random, style: Style, also: Move | None = None) -> Advice:
    best, trials, new_trial = _race(known, candidates(known), rng, style)
    leader = trials[best]
    if isinstance(best, PlayCard):
        best = PlayCard(natural_card(known, best.card, _tied_with(best.card, known, trials)))
    if also:
        candidate = candidate_of(known, also)
        alike = (trial for trial in trials.values() if trial.candidate == candidate)
        trials[also] = next(alike, None) or new_trial(candidate)
        trials[also].run(leader.done)
    options = {move: _outlook(known, trial, leader) for move, trial in trials.items()}
    rivals = [move for move in ([also] if also else trials) if trials[move] is not trials[best]]
    return Advice(best, options, {move: trials[move].gap_to(trials[best]) for move in rivals})


def compare(known: Knowledge, better: Move, other: Move, rng: Random, layouts: int) -> Gap:
    """Play just these two out. Each batch has a walk of its own, so the error is a true one."""
    evidence, drawn = evidence_of(known), blank_layouts(layouts)
    for batch in np.split(drawn, BATCHES):
        _walk(evidence, rng, STRONG).fill(batch)
    trials = [Trial(known, evidence, candidate_of(known, move), drawn) for move in (better, other)]
    for trial in trials:
        trial.run(layouts)
    return trials[1].gap_to(trials[0])


def _tied_with(found: Card, known: Knowledge, trials: dict[Move, Trial]) -> Cards:
    """Its suit's cards within the error. Another suit is another plan, and must be level."""

    gap_of = cache(partial(Trial.gap_to, better=trials[PlayCard(found)]))

    def is_tied(card: Card) -> bool:
        gap = gap_of(trials[PlayCard(card)]).worth
        if SUIT[card] == SUIT[found]:
            return gap.mean <= min(2 * gap.error + NEGLIGIBLE, WIDEST_TIE)
        return abs(gap.mean) <= NEGLIGIBLE

    return tuple(filter(is_tied, known.legal_cards))


def _outlook(known: Knowledge, trial: Trial, leader: Trial) -> Outlook:
    """It is measured from the leader's on the layouts that both saw, which cancels their luck."""
    level = leader.tricks[: leader.done].mean(dtype=float)
    gap = (leader.tricks - trial.tricks)[: trial.done].mean(dtype=float)
    fewest = known.tricks[known.seat]
    tricks = float(min(fewest + HAND_SIZE - sum(known.tricks), max(fewest, level - gap)))
    return Outlook(tricks, trial.points(tricks))


def _walk(evidence: Evidence, rng: Random, style: Style) -> Walk:
    weights = weights_for(evidence.options, evidence.trump)
    return Walk(evidence, weights, style.infer, style.steps, rng)


class _Race(NamedTuple):
    winner: Move
    trials: dict[Move, Trial]  # Moves that share a candidate share its trial.
    new_trial: Callable[[Candidate], Trial]  # for a latecomer, on the same layouts


def _race(known: Knowledge, moves: dict[Move, Candidate], rng: Random, style: Style) -> _Race:
    evidence = evidence_of(known)
    walk = _walk(evidence, rng, style)
    layouts = blank_layouts(min(style.most_layouts, style.playouts // 2))
    new_trial = partial(Trial, known, evidence, layouts=layouts)
    trials = {each: new_trial(each) for each in dict.fromkeys(moves.values())}

    running, done, budget = list(trials.values()), 0, style.playouts
    for rounds_left in range(style.rounds, 0, -1):
        step = min(budget // len(running), len(layouts) - done) // rounds_left
        done, budget = done + step, budget - step * len(running)
        walk.fill(layouts[done - step : done])
        for each in running:
            each.run(done)
        worth = np.array([each.worth[:done] for each in running])
        leader = running[int(worth.sum(axis=1).argmax())]
        gaps = leader.worth[:done] - worth
        hopeless = gaps.mean(axis=1) + NEGLIGIBLE > HOPELESS * gaps.std(axis=1) / done**0.5
        running = [
            each for each, out in zip(running, hopeless, strict=True) if each is leader or not out
        ]
        if len(running) == 1:
            break
    winner = next(move for move in moves if moves[move] == leader.candidate)
    return _Race(winner, {move: trials[each] for move, each in moves.items()}, new_trial)
