"""`three58 worker`. Any number may run."""

import contextlib
import os
import signal
import threading
import time
from functools import partial

from service.settings import Settings
from service.store import keys
from service.store.agenda import ANALYSES, HINTS, SWEEPS, TURNS, WEBHOOKS
from service.store.connection import Unavailable
from service.tables.services import Services
from service.worker import advice, sweeps, turns, webhooks
from service.worker.lane import Lane
from service.worker.thinker import Thinker

STOP_SECONDS = 2


def run(settings: Settings) -> None:
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())

    services = Services(settings)
    thinker = Thinker(settings.search_threads)
    lanes = _lanes(services, thinker)

    def hear(message: str | None) -> None:
        for lane in lanes:
            lane.hear(message)

    services.signals.listen(keys.AGENDA_CHANNEL, hear)
    threads = [threading.Thread(target=lane.run, name=lane.kind) for lane in lanes]
    for thread in threads:
        thread.start()
    thinker.start()
    while not stopping.wait(0.5) and all(thread.is_alive() for thread in threads):
        with contextlib.suppress(Unavailable):
            services.counts.send_tallies()

    for lane in lanes:
        lane.stop()
    deadline = time.monotonic() + STOP_SECONDS
    for thread in threads:
        thread.join(deadline - time.monotonic())
    # Without waiting for a slow webhook: whatever is unfinished is leased, and falls due again.
    os._exit(0 if stopping.is_set() else 1)


def _lanes(services: Services, thinker: Thinker) -> list[Lane]:
    take_turn = partial(turns.take_turn, services, thinker)
    answer = partial(advice.answer, services, thinker)
    deliver = partial(webhooks.deliver, services)
    return [
        Lane(services, TURNS, take_turn, threads=4, lease_ms=3_000),
        Lane(services, SWEEPS, partial(sweeps.sweep, services), threads=1, lease_ms=10_000),
        Lane(services, HINTS, answer, threads=2, lease_ms=5_000),
        Lane(services, ANALYSES, answer, threads=1, lease_ms=30_000),
        # Even with no URL, or those queued while there was one would stay for ever.
        Lane(services, WEBHOOKS, deliver, webhooks.THREADS, webhooks.LEASE_MS),
    ]
