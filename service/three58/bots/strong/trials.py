"""Playing moves out on the same layouts, and measuring how far one falls short of another."""

from typing import NamedTuple

import numpy as np

from three58.bots.strong.bitboards import CONTRACT_NAMES, UNNAMED, Floats, Integers
from three58.bots.strong.evidence import Evidence
from three58.bots.strong.playouts import COST_OF_LOSING, WORTH_OF_WINNING, Candidate, play_out
from three58.bots.strong.policy import weights_for
from three58.game.contracts import CONTRACTS, targets
from three58.game.knowledge import Knowledge

# Neighbouring layouts are alike, so an error is measured between this many runs of them.
BATCHES = 10


class Estimate(NamedTuple):
    mean: float
    error: float  # the standard error


class Gap(NamedTuple):
    """How far a move falls short of another."""

    points: Estimate  # in this deal
    chance: Estimate  # of winning the game. A deal that ends no game counts as one in three
    worth: Estimate  # in points: those two together, and what is left to name in later deals


class Trial:
    """One candidate's outcome in each of the layouts that it has been played out in so far."""

    def __init__(
        self, known: Knowledge, evidence: Evidence, candidate: Candidate, layouts: Integers
    ) -> None:
        self.candidate = candidate
        self.done = 0
        self.tricks, self.worth, self._result = np.zeros((3, len(layouts)), np.float32)
        self._evidence, self._layouts = evidence, layouts
        contract = known.contract
        if candidate.trump != UNNAMED:
            contract = CONTRACTS[CONTRACT_NAMES[candidate.trump]]
        self._target = targets(known.dealer, known.rules, contract)[known.seat]
        self._sign = contract.sign if contract else 1

    def run(self, until: int) -> None:
        evidence, new, self.done = self._evidence, slice(self.done, until), until
        policy = weights_for(evidence.options, max(evidence.trump, self.candidate.trump))
        outcomes = self.tricks[new], self.worth[new], self._result[new]
        play_out(evidence, self.candidate, self._layouts[new], policy, *outcomes)

    def points(self, tricks: float) -> float:
        return self._sign * (tricks - self._target)

    def gap_to(self, better: "Trial") -> Gap:
        """The two are compared on the layouts that both saw, which cancels their luck."""
        both = min(self.done, better.done)
        batches = min(BATCHES, both)
        size = both // batches
        gaps = better._batch_means(batches, size) - self._batch_means(batches, size)
        errors = gaps.std(axis=1, ddof=1) / batches**0.5
        return Gap(*map(Estimate, gaps.mean(axis=1).tolist(), errors.tolist()))

    def _batch_means(self, batches: int, size: int) -> Floats:
        """A row for each field of a Gap, and a column for each batch."""
        tricks, result = (
            each[: size * batches].reshape(batches, size).mean(axis=1, dtype=float)
            for each in (self.tricks, self._result)
        )
        points, chance = self.points(tricks), result / (WORTH_OF_WINNING + COST_OF_LOSING)
        return np.array([points, chance, points + result + self.candidate.later])
