"""Many open streams: the memory of each, and how long a move takes to reach its own."""

import gc
import math
import random
import resource
import statistics
import time
from collections import deque

from tests.benchmarks import copies, games, wire
from tests.benchmarks.listeners import Listener, listening
from tests.benchmarks.rounds import Row
from tests.benchmarks.servers import Deployment
from tests.benchmarks.usage import cpu_seconds, family, resident_bytes

MOVES_A_SECOND = 200
CONNECTIONS = 64


def many_with_patches(folder, quick):
    """Such a stream keeps the last Game that it sent."""
    return many_open(folder, quick, patches=True)


def many_open(folder, quick, patches=False):
    """All on one web process, three to a game. Fifteen seconds take in a heartbeat of each."""
    count, seconds = (1_000, 1) if quick else (10_000, 15)
    allow_open_files(count + 500)
    with Deployment(folder) as service:
        original = games.under_way(service, moves=10)
        tables = [copies.with_own_tokens(original) for _ in range(math.ceil(count / 3))]
        moving = random.sample(tables[:-1], seconds * MOVES_A_SECOND)  # the last may lack streams
        moves = [(table, table.plan(1)[0]) for table in moving]
        empty = resident_bytes(service.web)
        games.read(service.web, tables)
        cached = resident_bytes(service.web)
        with (
            listening(service.web.port, tables, count, patches) as listeners,
            wire.Client(service.web.port, CONNECTIONS) as client,
        ):
            opened = resident_bytes(service.web)
            client.watch(listeners)
            pids = [pid for process in service.processes for pid in family(process)]
            cpu, began = cpu_seconds(pids), time.monotonic()
            gc.disable()  # a pause of the client's would be put down to the service
            try:
                delays = _delays(client, moves)
            finally:
                gc.enable()
            cores = (cpu_seconds(pids) - cpu) / (time.monotonic() - began)
            full = max(opened, resident_bytes(service.web))

    each, with_game = ((full - before) / count / 1000 for before in (cached, empty))
    figures = f"{each:.1f} kB each; {with_game:.1f} kB with its share of the cached game"
    streams, most = f"{count:,} open streams{' of patches' * patches}", 80 if patches else 30
    yield Row(f"{streams}: memory", figures, "", f"at most {most} kB", each <= most)
    p50, p99 = (1000 * statistics.quantiles(delays, n=100)[index] for index in (49, 98))
    yield Row(
        f"{streams}: from move to client, at {MOVES_A_SECOND} moves a second",
        f"p99 {p99:.1f} ms; p50 {p50:.1f} ms, most {1000 * max(delays):.0f} ms; {cores:.2f} cores",
        "",
        "p99 under 50 ms",
        p99 < 50,
    )


def _delays(client, moves):
    """For each stream of each move, from when the move was due: a stall cannot slow the load."""
    began, delays, awaited = time.monotonic(), [], {}
    unsent = deque((began + number / MOVES_A_SECOND, *move) for number, move in enumerate(moves))
    deadline = unsent[-1][0] + wire.PATIENCE_SECONDS
    idle = deque(client.connections)
    while len(delays) < 3 * len(moves) or len(idle) < CONNECTIONS:
        assert time.monotonic() < deadline, f"only {len(delays)} of {3 * len(moves)} arrived"
        while unsent and idle and unsent[0][0] <= time.monotonic():
            due, game, move = unsent.popleft()
            awaited[game] = due, move.version
            idle.popleft().socket.sendall(move.request)
        pause = unsent[0][0] - time.monotonic() if unsent and idle else 1
        for key, _ in client.selector.select(pause):
            source = key.fileobj
            if isinstance(source, Listener):
                before = source.version
                source.read()
                due, version = awaited.get(source.game, (0, 0))
                if before < version <= source.version:
                    delays.append(time.monotonic() - due)
            elif source.answer() is not None:
                idle.append(source)
    return delays


def allow_open_files(wanted):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard < wanted:
        raise SystemExit(f"the streams need {wanted} open files, and `ulimit -Hn` is {hard}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
