"""Idle streams, each on a game of its own: what they cost, and catching up after a restart."""

import json
import time

from tests.benchmarks import copies, games, wire
from tests.benchmarks.listeners import listening
from tests.benchmarks.rounds import Row
from tests.benchmarks.servers import Deployment
from tests.benchmarks.streams import allow_open_files
from tests.benchmarks.usage import cpu_of
from tests.support.processes import eventually

WINDOW_SECONDS = 10  # which takes in one routine check of every game


def after_a_restart(folder, quick):
    few, many = (300, 900) if quick else (3_000, 9_000)
    allow_open_files(many + 500)
    (_, for_few, _), (idle, for_many, slowest) = (_measure(folder, each) for each in (few, many))
    yield Row(
        f"{many:,} idle streams on as many games", f"{idle:.2f} cores", "", "0.15", idle <= 0.15
    )
    yield Row(
        f"The CPU of the {WINDOW_SECONDS} s after a restart of Redis, idling included",
        f"{for_many:.1f} s, against {for_few:.1f} s for {few:,}; slowest move {slowest:.2f} s",
        f"{for_many / for_few:.1f}× for 3× the streams",
        "at most 4 s",
        for_many <= 4,
    )


def _measure(folder, count):
    """Of the web worker: cores when idle, seconds after the restart, and its slowest move."""
    with Deployment(folder) as service:
        original, waits = games.under_way(service, moves=10), []
        original.catch_up()
        tables = [copies.with_own_tokens(original) for _ in range(count)]
        for table in tables:
            table.tokens = table.tokens[:1]
        moves = original.requests(30)

        def play():
            with wire.Client(service.web.port, 1) as client:
                for move in moves:
                    began = time.monotonic()
                    assert json.loads(client.send([[move]])[0])["id"] == original.id
                    waits.append(time.monotonic() - began)
                    time.sleep(max(0, WINDOW_SECONDS / len(moves) - waits[-1]))

        with listening(service.web.port, tables):
            time.sleep(2)
            idle = cpu_of([service.web], lambda: time.sleep(16)) / 16  # two heartbeats
            service.redis.stop()
            time.sleep(2)
            service.redis.start()
            recovery = cpu_of([service.web], play)
            eventually(lambda: len(service.redis.client.pubsub_channels("*:game:*")) == count, 1)
    return idle, recovery, max(waits)
