"""Asking the worker for a hint or an analysis, and waiting for its answer."""

import contextlib
from collections.abc import Callable
from typing import NamedTuple

from service.game.decide import check_turn
from service.game.refusal import Refusal
from service.store.event_store import EventStore
from service.store.jobs import ANALYSES, HINTS, JobQueue
from service.store.redis.connection import Unavailable
from service.tables.access import Access, Caller, authorise, seat_of
from service.tables.commands.moves import explained
from service.tables.feeds import Feeds
from service.tables.table import Table

WAIT_SECONDS = 8  # OkHttp gives up after 10
# A worker that cannot search drops the job, so it lasts only while someone waits and asks again.
ASK_AGAIN_SECONDS = 0.5
ANALYSIS_NOTE = "analysis:"


class AdviceRequest(NamedTuple):
    kind: str
    game_id: str
    subject: str  # for a hint, the hash of the log's end; for an analysis, the deal's number

    @property
    def note(self) -> str:
        """Each analysis is kept, but only the latest hint."""
        return "hint" if self.kind == HINTS else ANALYSIS_NOTE + self.subject


class AdviceRequests:
    def __init__(self, events: EventStore, jobs: JobQueue, feeds: Feeds) -> None:
        self._events = events
        self._jobs = jobs
        self._feeds = feeds

    def hint(self, table: Table, caller: Caller) -> bytes:
        def request(table: Table) -> AdviceRequest:
            game, seat = table.game, seat_of(authorise(Access.SEAT, caller, table))
            if not game.setup.hints:
                raise Refusal("forbidden", "no_hints")
            try:
                check_turn(game, seat)
            except Refusal as refusal:
                raise explained(refusal, game, seat) from None
            return AdviceRequest(HINTS, table.id, table.head.last_hash)

        return self._ask(table, request)

    def analysis(self, table: Table, caller: Caller, deal: int) -> bytes:
        def request(table: Table) -> AdviceRequest:
            authorise(Access.VIEWER, caller, table)
            if deal > len(table.game.score_sheet):
                raise Refusal("deal_not_finished", deal=deal)
            return AdviceRequest(ANALYSES, table.id, str(deal))

        return self._ask(table, request)

    def answer_to(self, request: AdviceRequest) -> bytes | None:
        kept = self._events.note(request.game_id, request.note) or b""
        subject, _, answer = kept.partition(b" ")
        return answer if subject.decode() == request.subject else None

    def answer(self, request: AdviceRequest, table: Table, answer: bytes) -> None:
        kept = f"{request.subject} {answer.decode()}"
        self._events.add_notes(table.id, table.head, {request.note: kept})

    def _ask(self, table: Table, request_for: Callable[[Table], AdviceRequest]) -> bytes:
        """The request is made afresh at each wake-up, since the game or the token may change."""
        if answer := self.answer_to(request_for(table)):
            return answer
        with contextlib.closing(self._feeds.follow(table.id, WAIT_SECONDS)) as follower:
            while follower.active:
                request = request_for(follower.table())
                if answer := self.answer_to(request):
                    return answer
                self._jobs.schedule(request.kind, f"{table.id}:{request.subject}")
                follower.wait(ASK_AGAIN_SECONDS)
        raise Unavailable("no worker answered in time")
