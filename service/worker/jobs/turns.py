"""Moving for a bot, or for a human whose clock has run out."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from random import Random
from typing import TYPE_CHECKING

from service import bots
from service.bootstrap import Services
from service.game.commands import Move
from service.game.views import knowledge
from service.store.jobs import Job
from service.tables.access import SERVICE
from service.tables.commands.moves import TakeTurn
from service.tables.idempotency import one_off_receipt
from service.tables.subscribers.turns import turn_due
from service.tables.table import Table
from service.worker.search_pool import Priority, SearchPool

if TYPE_CHECKING:
    from service.bots.strong import Advice

log = logging.getLogger(__name__)

STAND_IN_LEVEL = "medium"
SEARCH_MS = 2_000
WRITING_THREADS = 8


class Turns:
    def __init__(self, services: Services, searches: SearchPool) -> None:
        self._services = services
        self._searches = searches
        # Not the search's own threads, where one slow write would delay every strong bot.
        self._writers = ThreadPoolExecutor(WRITING_THREADS, "searched-moves")

    def take(self, job: Job) -> None:
        """Every append puts the next turn in the queue, so losing a race leaves nothing to do."""
        services = self._services
        table = services.queries.search(job.game_id)[0]
        game, seat, now = table.game, table.game.turn, services.clock.now()
        due = turn_due(services.settings, game)
        if seat is None or due is None or due > now:
            services.jobs.reschedule(job, due)
            return
        if game.players[seat].kind == "human" and (until := services.clocks.postponed_until(table)):
            services.jobs.reschedule(job, until)
            return
        known, level = knowledge(game, seat), game.players[seat].level or STAND_IN_LEVEL
        if level == "strong" and len(known.legal_cards) != 1:
            ready = self._searches.ready.is_set()
            if ready and now < due + SEARCH_MS:
                # Nothing waits for the search. If it is late, the turn falls due again.
                services.jobs.reschedule(job, due + SEARCH_MS)
                seconds = (due + SEARCH_MS - now) / 1000
                advice = self._searches.advise(Priority.TURN, known, Random(), seconds)
                advice.add_done_callback(
                    lambda _: self._writers.submit(self._follow, table, advice)
                )
                return
            services.counts.tally("search_fallbacks")
            cause = "overran" if ready else "is not ready"
            log.warning("the search %s, so medium moves", cause, extra={"game_id": table.id})
        self._move(table, bots.choose(level, known, Random()))

    def _follow(self, table: Table, advice: "Future[Advice]") -> None:
        try:
            if not advice.cancelled():
                self._move(table, advice.result().move)
        except Exception:
            log.exception("a searched move failed", extra={"game_id": table.id})

    def _move(self, table: Table, move: Move) -> None:
        command = TakeTurn(move, table.game)
        if self._services.handler.handle(table.id, command, SERVICE, one_off_receipt()).stored:
            self._services.counts.tally("worker_moves")
