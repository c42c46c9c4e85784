"""The threads that search. Compiled code frees the interpreter's lock, so it stalls no job."""

import enum
import itertools
import logging
import math
import queue
import threading
import time
from concurrent.futures import Future
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from service.game.knowledge import Knowledge

if TYPE_CHECKING:
    from service.bots.strong import Advice

log = logging.getLogger(__name__)


class Priority(enum.IntEnum):
    TURN = enum.auto()
    HINT = enum.auto()
    ANALYSIS = enum.auto()  # asked for one play at a time, so the others never wait for more


class _Task(NamedTuple):
    priority: Priority
    arrival: int
    known: Knowledge
    rng: Random
    useless_after: float
    future: "Future[Advice]"


class SearchPool:
    def __init__(self, threads: int) -> None:
        self.ready = threading.Event()
        self._threads = threads
        self._tasks: queue.PriorityQueue[_Task] = queue.PriorityQueue()
        self._arrivals = itertools.count()

    def start(self) -> None:
        if self._threads:
            threading.Thread(target=self._warm_up, daemon=True).start()

    def advise(
        self, priority: Priority, known: Knowledge, rng: Random, seconds: float = math.inf
    ) -> "Future[Advice]":
        """The future is cancelled if its turn has not come within `seconds`."""
        useless_after = time.monotonic() + seconds
        task = _Task(priority, next(self._arrivals), known, rng, useless_after, Future())
        self._tasks.put(task)
        return task.future

    def _warm_up(self) -> None:
        try:
            from service.bots import strong  # loads numba, which no other process needs

            strong.warm_up()
        except Exception:
            log.exception("the search did not compile, so medium moves for strong")
            return
        for _ in range(self._threads):
            threading.Thread(target=self._search, daemon=True).start()
        self.ready.set()

    def _search(self) -> None:
        from service.bots.strong import advise

        while True:
            task = self._tasks.get()
            if time.monotonic() > task.useless_after:
                task.future.cancel()
                continue
            try:
                task.future.set_result(advise(task.known, task.rng))
            except Exception as error:
                task.future.set_exception(error)
