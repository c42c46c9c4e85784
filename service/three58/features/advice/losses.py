"""What a move loses against a better one, and whether that is more than the search's own error."""

from random import Random
from typing import TYPE_CHECKING, NamedTuple

from three58.bots.search_pool import Priority, SearchPool
from three58.features.advice.reasons import Reason, because
from three58.game.commands import Move
from three58.game.knowledge import Knowledge

if TYPE_CHECKING:
    from three58.bots.strong.trials import Gap

# The second search's layouts. A loss that is already twice its margin needs fewer to confirm it.
SECOND_SEARCH, SHORT_SECOND_SEARCH = 1_200, 400
# A margin is this many standard errors, which one search in a hundred exceeds by luck.
ERRORS = 2.8
# It also allows this much for the playouts' imperfect play, which no longer search would remove.
LEAST_POINTS, LEAST_CHANCE = 0.05, 0.02


class Loss(NamedTuple):
    points: float = 0.0
    margin: float = 0.0
    chance: float = 0.0  # of winning the game. It is 0 unless it is beyond a margin of its own

    @property
    def is_real(self) -> bool:
        return self.points > self.margin or self.chance > 0

    def in_figures(self) -> Reason:
        """The reason for the better move where nothing but the search speaks for it."""
        if self.points > self.margin:
            return because("search.points", points=self.points)
        if self.chance:
            return because("search.game", percent=round(100 * self.chance))
        return because("search.close", points=self.points, margin=self.margin)


def loss_of(gap: "Gap") -> Loss:
    # Points are not lost if they buy a better chance of the game, or a better contract for later.
    points, chance = min(gap.points, gap.worth), gap.chance
    changes_game = gap.worth.mean > 0 and chance.mean > LEAST_CHANCE + ERRORS * chance.error
    return Loss(
        points=round(max(0.0, points.mean), 2),
        margin=round(LEAST_POINTS + ERRORS * points.error, 2),
        chance=round(chance.mean, 2) if changes_game else 0.0,
    )


def second_search(
    searches: SearchPool,
    priority: Priority,
    known: Knowledge,
    best: Move,
    other: Move,
    first: "Gap",
) -> "Gap":
    """On fresh layouts, since `best` was picked for doing well on the first, which flatter it."""
    loss = loss_of(first)
    is_plain = loss.points > 2 * loss.margin and first.chance.mean <= LEAST_CHANCE
    layouts = SHORT_SECOND_SEARCH if is_plain else SECOND_SEARCH
    return searches.compare(priority, known, best, other, Random("second"), layouts).result()


def may_be_real(gap: "Gap") -> bool:
    """Whether a loss is worth a second search. Every loss that `is_real` is."""
    points = min(gap.points, gap.worth)
    return points.mean > LEAST_POINTS or gap.chance.mean > LEAST_CHANCE
