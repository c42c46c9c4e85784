"""Work that falls due: a sorted set for each kind in each bucket.

Work is leased, never popped, so whatever a dead worker held falls due again by itself.
"""

from collections.abc import Iterator
from typing import NamedTuple

from service.store import keys
from service.store.connection import Connection, Script

KINDS = ("turns", "webhooks", "sweeps", "hints", "analyses")
TURNS, WEBHOOKS, SWEEPS, HINTS, ANALYSES = KINDS

_LEASE, _SETTLE, _SCHEDULE, _SOONEST = map(Script, ("lease", "settle", "schedule", "soonest"))


class Job(NamedTuple):
    kind: str
    name: str  # the game's id, then any details after colons
    leased_until: float

    @property
    def game_id(self) -> str:
        return self.name.partition(":")[0]


class Agenda:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis

    def schedule(self, kind: str, name: str, due: int) -> None:
        """Add a job, unless it is there already."""
        key = keys.agenda(kind, keys.bucket_of(name))
        self._redis.run(_SCHEDULE, (key,), name, due, keys.AGENDA_CHANNEL)

    def lease(
        self, kind: str, bucket: int, now: int, until: int, most: int
    ) -> tuple[list[Job], float]:
        """Some jobs that are due, and when the bucket's next one is."""
        # Due times are whole, so `settle` can never take a new one for the lease that it replaced.
        end = until + 0.5
        names, next_due = self._redis.run(_LEASE, (keys.agenda(kind, bucket),), now, end, most)
        return [Job(kind, name.decode(), end) for name in names], float(next_due)

    def settle(self, job: Job, due: int | None = None, name: str | None = None) -> None:
        """Drop a job, or put it off until `due`. If it was rescheduled meanwhile, that stands."""
        key = keys.agenda(job.kind, keys.bucket_of(job.name))
        successor = name or job.name, due or "", keys.AGENDA_CHANNEL
        self._redis.run(_SETTLE, (key,), job.name, job.leased_until, *successor)

    def soonest(self) -> dict[str, float]:
        """When the first job of each kind is due, over all buckets."""
        rows = [
            self._redis.run(_SOONEST, tuple(keys.agenda(kind, bucket) for kind in KINDS))
            for bucket in range(keys.BUCKETS)
        ]
        return {kind: min(float(row[i]) for row in rows) for i, kind in enumerate(KINDS)}

    def names_for(self, kind: str, game_id: str) -> Iterator[str]:
        key, cursor = keys.agenda(kind, keys.bucket_of(game_id)), 0
        while True:
            cursor, found = self._redis.command(
                "ZSCAN", key, cursor, "MATCH", f"{game_id}*", "COUNT", 1000
            )
            yield from (name.decode() for name, _ in found)
            if not cursor:
                return

    def cancel(self, kind: str, name: str) -> None:
        self._redis.command("ZREM", keys.agenda(kind, keys.bucket_of(name)), name)
