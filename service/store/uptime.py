"""When players could reach the service, so that an outage never runs down their clocks.

Each API process probes each primary several times a second. After any gap in its own probes, its
start included, it records that play has resumed. A probe writes nothing unless a worker has asked.
"""

import contextlib
import threading
from collections import defaultdict

from service.game.state import GRACE_SECONDS
from service.store import keys
from service.store.clock import Clock
from service.store.jobs import TURNS
from service.store.redis.connection import Connection, Script, StoreError, Unavailable

PROBE_SECONDS = 0.25
GAP_MS = 1_500
_RESUMED_MS = 60_000  # how long each of the two keys is kept
_QUESTION_MS = 5_000

_PROBE, _RESUME, _ASK = map(Script, ("probe", "resume", "ask"))


class Uptime:
    """A primary is known by the first of its buckets, which holds its `alive` key."""

    def __init__(self, redis: Connection, clock: Clock) -> None:
        self._redis = redis
        self._clock = clock
        self._probed_at: dict[int, int] = {}  # by primary, unless its last probe failed
        self._under_way: set[int] = set()
        self._stopping = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._run, name="uptime", daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def require_writable(self) -> None:
        """Any primary will do: losing one fails only the games that it holds."""
        *others, last = sorted(self._primaries(), key=self._probed_at.__contains__, reverse=True)
        for primary in others:
            with contextlib.suppress(Unavailable):
                self._redis.run(_PROBE, (keys.alive(primary),), 0)
                return
        self._redis.run(_PROBE, (keys.alive(last),), 0)

    def in_outage(self, game_id: str) -> bool:
        """For an API process: whether it has yet to record that play has resumed."""
        probed_at = self._probed_at.get(self._primary_of(game_id), 0)
        return self._clock.estimate() > probed_at + GAP_MS

    def resumed_at(self, game_id: str) -> int:
        """When the last outage ended, or 0 if that is too long ago to matter."""
        return int(self._redis.command("GET", keys.resumed(keys.bucket_of(game_id))) or 0)

    def confirmed_at(self, game_id: str) -> int:
        """For a worker: when an API process last said that it is up. Asks them to say it again."""
        return int(self._redis.run(_ASK, (keys.alive(self._primary_of(game_id)),), _QUESTION_MS))

    def _primaries(self) -> dict[int, list[int]]:
        by_node = defaultdict(list)
        for bucket in range(keys.BUCKETS):
            by_node[self._redis.node_of(keys.alive(bucket))].append(bucket)
        return {buckets[0]: buckets for buckets in by_node.values()}

    def _primary_of(self, game_id: str) -> int:
        node = self._redis.node_of(keys.alive(keys.bucket_of(game_id)))
        return next(b for b in range(keys.BUCKETS) if self._redis.node_of(keys.alive(b)) == node)

    def _run(self) -> None:
        while not self._stopping.is_set():
            with contextlib.suppress(Unavailable):
                for primary, buckets in self._primaries().items():
                    if primary not in self._under_way:  # each apart, since one may be silent
                        self._under_way.add(primary)
                        threading.Thread(target=self._probe, args=(buckets,), daemon=True).start()
            self._stopping.wait(PROBE_SECONDS)

    def _probe(self, buckets: list[int]) -> None:
        primary = buckets[0]
        good_until = self._probed_at.get(primary, 0) + GAP_MS
        try:
            now = self._redis.run(_PROBE, (keys.alive(primary),), good_until)
            if now > good_until:
                for bucket in buckets:
                    touched = keys.jobs(TURNS, bucket), keys.resumed(bucket)
                    self._redis.run(_RESUME, touched, 1000 * GRACE_SECONDS, _RESUMED_MS)
            self._probed_at[primary] = now
        except (StoreError, Unavailable):
            self._probed_at.pop(primary, None)
        finally:
            self._under_way.remove(primary)
