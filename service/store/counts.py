"""Counts that every process shares: for rate limits, and of what the workers have done."""

import hashlib
import threading
from collections import Counter

from service.store import keys
from service.store.redis.connection import Connection, Script

_COUNT = Script("count")
_WORKERS = keys.in_bucket(0, "workers")


class Counts:
    def __init__(self, redis: Connection, keep_ms: int) -> None:
        self._redis = redis
        self._keep_ms = keep_ms
        self._unsent: Counter[str] = Counter()
        self._lock = threading.Lock()

    def spend(self, who: str, window: int, amount: int, window_ms: int) -> int:
        """How much `who` has now spent in that window."""
        digest = hashlib.sha256(who.encode()).hexdigest()[:32]
        key = keys.in_bucket(keys.bucket_for(digest), f"rate:{digest}:{window}")
        return int(self._redis.run(_COUNT, (key,), "spent", amount, window_ms))

    def tally(self, name: str) -> None:
        """Count one deed of a worker. It reaches Redis with the next `send_tallies`."""
        with self._lock:
            self._unsent[name] += 1

    def send_tallies(self) -> None:
        with self._lock:
            unsent = +self._unsent
        for name, amount in unsent.items():
            self._redis.run(_COUNT, (_WORKERS,), name, amount, self._keep_ms)
            with self._lock:
                self._unsent[name] -= amount

    def tallies(self) -> dict[str, int]:
        counts = self._redis.command("HGETALL", _WORKERS)
        return {name.decode(): int(count) for name, count in counts.items()}
