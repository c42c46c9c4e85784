"""An analysis: what each decision of a deal cost, against the hint that its seat would have had."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from three58.bots.search_pool import Priority, SearchPool
from three58.features.advice.decisions import Decision
from three58.features.advice.equivalence import effect
from three58.features.advice.hints import SEED
from three58.features.advice.losses import Loss, loss_of, may_be_real, second_search
from three58.features.advice.reasons import Reason, reason_for
from three58.game.commands import Move, NameContract, PlayCard
from three58.game.knowledge import Knowledge
from three58.game.rules import SEATS
from three58.table.views import Json, move_view, without_nulls


class Judgement(NamedTuple):
    verdict: str  # `best`, `fine` or `mistake`
    best: Move  # the move that was made, if that is equivalent to the hint
    loss: Loss = Loss()
    reason: Reason | None = None  # for the better move, after a mistake


def analysis(searches: SearchPool, deal: int, decisions: Sequence[Decision]) -> Json:
    """The API turns each `why` into a `reason`, in the caller's language."""
    plays, others = [], []
    for known, move, deck, made_by in decisions:
        forced, passed = _is_forced(known, move), deck < decisions[-1].deck
        if passed and not isinstance(move, NameContract):  # The pass undid it, so it cost nothing.
            verdict, best, loss, reason = Judgement("fine", move)
        else:
            verdict, best, loss, reason = judge(searches, known, move)
        row = without_nulls(
            seat=known.seat,
            forced=forced or None,
            made_by=made_by,
            verdict=verdict,
            margin=loss.margin,
            chance_lost=loss.chance or None,
            why=reason,
        )
        if isinstance(move, PlayCard) and isinstance(best, PlayCard):
            row |= {"card": move.card, "best_card": best.card, "tricks_lost": loss.points}
            plays.append(row)
        else:
            row |= without_nulls(phase=known.phase, deck=deck, passed=passed or None)
            row |= {"hand": known.hand, "move": move_view(move), "best_move": move_view(best)}
            others.append(row | {"points_lost": loss.points})
    seats = []
    for seat in SEATS:
        in_play = _total(plays, seat, "tricks_lost")
        in_all = round(in_play + _total(others, seat, "points_lost"), 2)
        seats.append({"seat": seat, "tricks_lost": in_play, "points_lost": in_all})
    return {"deal": deal, "decisions": others, "plays": plays, "seats": seats}


def judge(searches: SearchPool, known: Knowledge, move: Move) -> Judgement:
    if _is_forced(known, move) or _are_all_equal(known, move):
        return Judgement("best", move)
    best, _, gaps = searches.advise(Priority.ANALYSIS, known, Random(SEED), move).result()
    if move not in gaps or effect(known, best) == effect(known, move):
        return Judgement("best", move)
    gap = gaps[move]
    if may_be_real(gap):
        gap = second_search(searches, Priority.ANALYSIS, known, best, move, gap)
    loss = loss_of(gap)
    if not loss.is_real:
        return Judgement("fine", best, loss)
    # Where only the game was at stake, a fact about tricks would be a made-up motive.
    fact = reason_for(known, best, instead_of=move) if loss.points > loss.margin else None
    return Judgement("mistake", best, loss, fact or loss.in_figures())


def _is_forced(known: Knowledge, move: Move) -> bool:
    if isinstance(move, NameContract):
        return len(known.legal_contracts) == 1
    return isinstance(move, PlayCard) and len(known.legal_cards) == 1


def _are_all_equal(known: Knowledge, move: Move) -> bool:
    effects = (effect(known, PlayCard(card)) for card in known.legal_cards)
    return isinstance(move, PlayCard) and len(set(effects)) == 1


def _total(rows: list[Json], seat: int, field: str) -> float:
    own = (row[field] for row in rows if row["seat"] == seat and "made_by" not in row)
    return round(float(sum(own)), 2)
