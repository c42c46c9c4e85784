"""Moving for a bot, or for a human whose clock has run out."""

import logging
from concurrent.futures import Future
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from service import bots
from service.clock import now
from service.game.commands import Move
from service.game.decide import decide
from service.game.events import Event, TurnTimedOut
from service.game.views import knowledge
from service.store.agenda import Job
from service.tables.services import Services
from service.tables.table import Table
from service.tables.tokens import fresh_secret, one_off_receipt
from service.tables.writer import Change
from service.worker.thinker import Priority, Thinker

if TYPE_CHECKING:
    from service.bots.strong import Advice

log = logging.getLogger(__name__)

STAND_IN_LEVEL = "medium"
SEARCH_MS = 2_000


def take_turn(services: Services, thinker: Thinker, job: Job) -> None:
    """Every append puts the next turn on the agenda, so losing a race leaves nothing to do."""
    table = services.reader.search(job.game_id, "")[0]
    game, seat = table.game, table.game.turn
    due = services.writer.turn_due(game)
    if seat is None or due is None or due > now():
        services.agenda.settle(job, due)
        return
    known, level = knowledge(game, seat), game.players[seat].level or STAND_IN_LEVEL
    if level == "strong" and len(known.legal_cards) != 1:
        if thinker.ready.is_set() and now() < due + SEARCH_MS:
            # Nothing waits for the search. If it has not moved in time, the turn falls due again.
            services.agenda.settle(job, due + SEARCH_MS)
            advice = thinker.advise(Priority.TURN, known, Random(), due + SEARCH_MS)
            advice.add_done_callback(partial(_take_advice, services, table))
            return
        cause = "overran" if thinker.ready.is_set() else "is not ready"
        services.counts.tally("search_fallbacks")
        log.warning("the search %s, so medium moves", cause, extra={"game_id": table.id})
    _move(services, table, bots.choose(level, known, Random()))


def _take_advice(services: Services, table: Table, advice: "Future[Advice]") -> None:
    try:
        if not advice.cancelled():
            _move(services, table, advice.result().move)
    except Exception:
        log.exception("a searched move failed", extra={"game_id": table.id})


def _move(services: Services, table: Table, move: Move) -> None:
    game, seat = table.game, table.game.deal.turn
    events: list[Event] = [TurnTimedOut(seat)] if game.players[seat].kind == "human" else []
    events += decide(game, seat, move, fresh_secret())
    if services.writer.append(table, one_off_receipt(), Change(events)):
        services.counts.tally("worker_moves")
