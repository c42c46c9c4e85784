"""The threads that search. Compiled code frees the interpreter's lock, so it stalls no job."""

import enum
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from three58.game.commands import Move
from three58.game.knowledge import Knowledge

if TYPE_CHECKING:
    from three58.bots.strong import Advice
    from three58.bots.strong.trials import Gap

log = logging.getLogger(__name__)

T = TypeVar("T")

# A turn's search is shortened once the turn has waited the first of these, and again after the
# second. Both are within a bot's usual pause, so even a busy worker moves as the pause ends.
SHORTEN_AFTER_SECONDS = (0.25, 0.5)
# A turn whose search has not begun by then is cancelled, so that the game is not held up.
GIVE_UP_SECONDS = 2.0


class Priority(enum.IntEnum):
    TURN = enum.auto()
    SEEDED_TURN = enum.auto()  # queued apart, since it is never shortened and could delay a TURN
    HINT = enum.auto()
    ANALYSIS = enum.auto()  # queued one play at a time, so it never holds a thread for long
    UNATTENDED = enum.auto()  # a turn in a game that nobody is playing


# Each kind's share of the threads' time when all have work. An unused share goes to the others.
SHARES = {
    Priority.TURN: 0.5,
    Priority.SEEDED_TURN: 0.2,
    Priority.HINT: 0.18,
    Priority.ANALYSIS: 0.1,
    Priority.UNATTENDED: 0.02,
}


class _Task(NamedTuple):
    search: Callable[[], Any]  # which returns None if it gives up
    future: Future[Any]


class SearchPool:
    def __init__(self, threads: int, on_shortened: Callable[[], None] = lambda: None) -> None:
        self.ready = threading.Event()
        self._threads = threads
        self._on_shortened = on_shortened
        self._tasks = {priority: deque[_Task]() for priority in Priority}
        # Fair queueing: usage is seconds divided by share, and the kind with the least goes next.
        self._usage = dict.fromkeys(Priority, 0.0)
        self._last_usage = 0.0  # the usage of the kind that went last
        self._changed = threading.Condition()

    def start(self) -> None:
        if self._threads:
            threading.Thread(target=self._warm_up, daemon=True).start()

    def advise(
        self, priority: Priority, known: Knowledge, rng: Random, also: Move | None = None
    ) -> "Future[Advice]":
        """Search at full effort however long it waits, so the load never changes the answer."""

        def search() -> "Advice":
            from three58.bots import strong

            return strong.advise(known, rng, also)

        return self._queue(priority, search)

    def compare(
        self,
        priority: Priority,
        known: Knowledge,
        better: Move,
        other: Move,
        rng: Random,
        layouts: int,
    ) -> "Future[Gap]":
        """How far `other` falls short of `better`."""

        def search() -> "Gap":
            from three58.bots.strong import search

            return search.compare(known, better, other, rng, layouts)

        return self._queue(priority, search)

    def choose(self, priority: Priority, known: Knowledge, rng: Random) -> Future[Move]:
        """The strong bot's move, at full effort."""

        def search() -> Move:
            from three58.bots import strong

            return strong.choose(known, rng)

        return self._queue(priority, search)

    def hurry(
        self, priority: Priority, known: Knowledge, rng: Random, late_seconds: float
    ) -> Future[Move]:
        """Search less the later a turn is. A search that fails or waits too long is cancelled."""
        asked_at = time.monotonic()

        def search() -> Move | None:
            from three58.bots.strong import search

            waited = time.monotonic() - asked_at
            if waited > GIVE_UP_SECONDS:
                return None
            cuts = sum(late_seconds + waited > limit for limit in SHORTEN_AFTER_SECONDS)
            if cuts:
                self._on_shortened()
            try:
                return search.best_move(known, rng, search.EFFORTS[cuts])
            except Exception:
                log.exception("a search failed")
                return None

        return self._queue(priority, search)

    def _queue(self, priority: Priority, search: Callable[[], T | None]) -> Future[T]:
        task = _Task(search, Future())
        with self._changed:
            # A kind that was idle gets no credit for that time, or it could then starve the others.
            self._usage[priority] = max(self._usage[priority], self._last_usage)
            self._tasks[priority].append(task)
            self._changed.notify()
        return task.future

    def _warm_up(self) -> None:
        try:
            from three58.bots import strong  # loads numba, which no other process needs

            strong.warm_up()
        except Exception:
            log.exception("the search did not compile, so medium moves for strong")
            return
        for _ in range(self._threads):
            threading.Thread(target=self._work, daemon=True).start()
        self.ready.set()

    def _work(self) -> None:
        while True:
            priority, task = self._next()
            began = time.monotonic()
            try:
                if (found := task.search()) is not None:
                    task.future.set_result(found)
                else:
                    task.future.cancel()
            except Exception as error:
                task.future.set_exception(error)
            with self._changed:
                self._usage[priority] += (time.monotonic() - began) / SHARES[priority]

    def _next(self) -> tuple[Priority, _Task]:
        with self._changed:
            waiting = self._changed.wait_for(lambda: [p for p in Priority if self._tasks[p]])
            priority = min(waiting, key=self._usage.__getitem__)
            self._last_usage = self._usage[priority]
            return priority, self._tasks[priority].popleft()
