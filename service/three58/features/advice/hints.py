"""A hint: the strong bot's move for a seat, why it makes it, and how each of its choices rates."""

from random import Random
from typing import TYPE_CHECKING

from three58.bots.search_pool import Priority, SearchPool
from three58.features.advice.losses import LEAST_CHANCE, LEAST_POINTS, loss_of, second_search
from three58.features.advice.reasons import Reason, because, reason_for
from three58.game.commands import Discard, Give, NameContract, PlayCard
from three58.game.knowledge import Knowledge
from three58.table.views import Json, move_view

if TYPE_CHECKING:
    from three58.bots.strong import Advice

SEED = 358  # fixed, so that the same knowledge always gets the same advice


def hint(searches: SearchPool, known: Knowledge, seed: int = SEED) -> Json:
    """The API turns `why` into a `reason`, in the caller's language."""
    advice = searches.advise(Priority.HINT, known, Random(seed)).result()
    best, outlooks, _ = advice
    body = move_view(best) | {"why": _reason(searches, known, advice)}
    if isinstance(best, Give | Discard):  # The search rates too few of these to list options.
        return body
    options = [
        move_view(move)
        | {
            "expected_tricks": round(outlooks[move].tricks, 2),
            "expected_points": round(outlooks[move].points, 2),
        }
        for move in sorted(outlooks, key=lambda move: (-outlooks[move].points, move != best))
    ]
    return body | {"options": options}


def _reason(searches: SearchPool, known: Knowledge, advice: "Advice") -> Reason:
    best, options, gaps = advice
    if not gaps:
        if isinstance(best, PlayCard | NameContract):
            return because("only_choice" if len(options) == 1 else "equal_cards")
        return reason_for(known, best) or because("search.alone")
    # The rival is the other move with the most points. If the search passed it over for the sake
    # of the game or of later deals, a fact about this deal would be a made-up motive.
    other, rival = min(gaps.items(), key=lambda each: each[1].points.mean)
    if rival.chance.mean > LEAST_CHANCE:
        rival = second_search(searches, Priority.HINT, known, best, other, rival)
    loss = loss_of(rival)
    if loss.chance and loss.points <= loss.margin:
        return loss.in_figures()
    if rival.points.mean < -LEAST_POINTS and rival.worth.mean > 0:
        sake = "search.risk" if rival.chance.mean > 0 else "search.later"
        return because(sake, points=round(-rival.points.mean, 2))
    runner_up = min(gaps.values(), key=lambda gap: gap.worth.mean)
    return reason_for(known, best) or loss_of(runner_up).in_figures()
