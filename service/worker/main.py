"""`three58 worker`. Any number may run."""

import contextlib
import os
import signal
import threading
import time
from functools import partial

from service.bootstrap import Services
from service.settings import Settings
from service.store import keys
from service.store.jobs import ANALYSES, HINTS, PACKS, POSITIONS, SWEEPS, TURNS, WEBHOOKS
from service.store.redis.connection import StoreError, Unavailable
from service.worker.consumer import Consumer
from service.worker.jobs import advice, packs, sweeps, turns, webhooks
from service.worker.search_pool import SearchPool

STOP_SECONDS = 2


def run(settings: Settings) -> None:
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())

    services = Services(settings)
    searches = SearchPool(
        settings.search_threads, lambda: services.counts.tally("searches_shortened")
    )
    turn_taker = turns.Turns(services, searches)
    consumers = _consumers(services, searches, turn_taker)

    def hear(message: str | None) -> None:
        for consumer in consumers:
            consumer.hear(message)

    services.pubsub.listen(keys.JOBS_CHANNEL, hear)
    threads = [threading.Thread(target=consumer.run, name=consumer.kind) for consumer in consumers]
    for thread in threads:
        thread.start()
    searches.start()
    while not stopping.wait(0.5) and all(thread.is_alive() for thread in threads):
        with contextlib.suppress(StoreError, Unavailable):
            services.counts.send_tallies()
            turn_taker.tend()

    for consumer in consumers:
        consumer.stop()
    deadline = time.monotonic() + STOP_SECONDS
    for thread in threads:
        thread.join(deadline - time.monotonic())
    # Without waiting for a slow webhook: whatever is unfinished is leased, and falls due again.
    os._exit(0 if stopping.is_set() else 1)


def _consumers(services: Services, searches: SearchPool, turn_taker: turns.Turns) -> list[Consumer]:
    answer = partial(advice.answer, services, searches)
    answer_position = partial(advice.answer_position, services, searches)
    deliver = partial(webhooks.deliver, services)
    return [
        Consumer(services, TURNS, turn_taker.take, threads=4, lease_ms=turns.LEASE_MS),
        Consumer(services, SWEEPS, partial(sweeps.sweep, services), threads=1, lease_ms=10_000),
        Consumer(services, PACKS, partial(packs.pack, services), threads=1, lease_ms=10_000),
        Consumer(services, HINTS, answer, threads=2, lease_ms=5_000),
        Consumer(services, POSITIONS, answer_position, threads=2, lease_ms=5_000),
        Consumer(services, ANALYSES, answer, threads=1, lease_ms=30_000),
        # Even with no URL, or those queued while there was one would stay for ever.
        Consumer(services, WEBHOOKS, deliver, webhooks.THREADS, webhooks.LEASE_MS),
    ]
