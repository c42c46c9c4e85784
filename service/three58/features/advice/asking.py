"""Asking the worker for a hint or an analysis, and waiting for its answer."""

import contextlib
import hashlib
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple

from three58.engine.access import Access, Caller, authorise, seat_of
from three58.engine.engine import Engine
from three58.engine.loaded import LoadedGame
from three58.features.play import explained
from three58.game.decide import check_turn
from three58.game.refusal import Refusal
from three58.store.jobs import ANALYSES, HINTS
from three58.store.redis.connection import StoreError, Unavailable

WAIT_SECONDS = 8  # OkHttp, the usual Android client, gives up after 10 seconds.
# A worker that cannot search drops the job, so a waiting request queues it again this often.
ASK_AGAIN_SECONDS = 0.5
# Raise one of these when older cached answers must not be served. During an upgrade, the API then
# gets that kind of answer only from a worker of its own release.
HINT_SHAPE, ANALYSIS_SHAPE = 2, 4


class Asker(NamedTuple):
    """The client that waits for an answer."""

    address: str
    place: AbstractContextManager[None]  # among its own requests, held while it asks the worker
    has_gone: Callable[[], bool]

    def start_waiting(self) -> Callable[[], bool]:
        """Return a function that is true until the time is up or the client disconnects."""
        until = time.monotonic() + WAIT_SECONDS
        return lambda: time.monotonic() < until and not self.has_gone()


class AdviceRequest(NamedTuple):
    kind: str
    game_id: str
    subject: str  # for a hint, the hash of the log's end; for an analysis, the deal's number

    @property
    def name(self) -> str:
        """The name under which it is cached. Each analysis is kept, but only the latest hint."""
        if self.kind == HINTS:
            return f"{HINT_SHAPE}:hint"
        return f"{ANALYSIS_SHAPE}:analysis:{self.subject}"

    def job_name(self, asker: Asker) -> str:
        """Each client has a job of its own, which it can withdraw without harm to another."""
        client = hashlib.sha256(asker.address.encode()).hexdigest()[:8]
        return f"{self.game_id}:{self.subject}:{client}"


def hint(engine: Engine, loaded: LoadedGame, caller: Caller, asker: Asker) -> bytes:
    def request(loaded: LoadedGame) -> AdviceRequest:
        game, seat = loaded.game, seat_of(authorise(Access.SEAT, caller, loaded))
        if not game.setup.hints:
            raise Refusal("forbidden", "no_hints")
        try:
            check_turn(game, seat)
        except Refusal as refusal:
            raise explained(refusal, game, seat, loaded.people) from None
        return AdviceRequest(HINTS, loaded.id, loaded.head.last_hash)

    return _ask(engine, loaded, request, asker)


def analysis(engine: Engine, loaded: LoadedGame, caller: Caller, asker: Asker, deal: int) -> bytes:
    def request(loaded: LoadedGame) -> AdviceRequest:
        authorise(Access.VIEWER, caller, loaded)
        if deal > len(loaded.game.score_sheet):
            raise Refusal("deal_not_finished", deal=deal)
        return AdviceRequest(ANALYSES, loaded.id, str(deal))

    return _ask(engine, loaded, request, asker)


def position(engine: Engine, question: bytes, asker: Asker) -> bytes:
    is_waiting = asker.start_waiting()
    with asker.place:
        return engine.searches.ask(question, is_waiting, ASK_AGAIN_SECONDS)


def answer_to(engine: Engine, request: AdviceRequest) -> bytes | None:
    kept = engine.caches.advice(request.game_id, request.name) or b""
    subject, _, answer = kept.partition(b" ")
    return answer if subject.decode() == request.subject else None


def keep_answer(engine: Engine, request: AdviceRequest, loaded: LoadedGame, answer: bytes) -> None:
    kept = f"{request.subject} {answer.decode()}"
    engine.caches.keep_advice(loaded.id, loaded.head, request.name, kept)


def _ask(
    engine: Engine,
    loaded: LoadedGame,
    request_for: Callable[[LoadedGame], AdviceRequest],
    asker: Asker,
) -> bytes:
    """The request is made afresh at each wake-up, since the game or the token may change."""
    if answer := answer_to(engine, request_for(loaded)):
        return answer
    is_waiting, asked = asker.start_waiting(), set[AdviceRequest]()
    with asker.place, contextlib.closing(engine.feeds.follow(loaded.id, WAIT_SECONDS)) as follower:
        try:
            while follower.active and is_waiting():
                request = request_for(follower.loaded())
                if answer := answer_to(engine, request):
                    asked.discard(request)
                    return answer
                asked.add(request)
                engine.jobs.schedule(request.kind, request.job_name(asker))
                follower.wait(ASK_AGAIN_SECONDS)
        finally:
            with contextlib.suppress(StoreError, Unavailable):
                for request in asked:  # so that nothing is searched for a request that has gone
                    engine.jobs.cancel(request.kind, request.job_name(asker))
    raise Unavailable("no worker answered while the client waited")
