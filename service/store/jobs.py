"""Work that falls due: a sorted set for each kind in each bucket.

Work is leased, never popped, so whatever a dead worker held falls due again by itself.
"""

from collections.abc import Iterator
from typing import NamedTuple

from service.store import keys
from service.store.clock import Clock
from service.store.effects import Effect, WakeUp, Write
from service.store.redis.connection import Connection, Script

KINDS = ("turns", "webhooks", "sweeps", "hints", "analyses", "packs", "positions")
TURNS, WEBHOOKS, SWEEPS, HINTS, ANALYSES, PACKS, POSITIONS = KINDS

_LEASE, _RENEW, _SOONEST, _BACKLOG = map(Script, ("lease", "renew", "soonest", "backlog"))
_SCHEDULE, _RESCHEDULE = map(Script, ("schedule", "reschedule"))

_REPORTS = keys.in_bucket(0, "backlog")
REPORT_FRESH_MS = 2_000


class Job(NamedTuple):
    kind: str
    name: str  # the game's id, then any details after colons
    leased_until: float

    @property
    def game_id(self) -> str:
        return self.name.partition(":")[0]


def scheduling(kind: str, name: str, due: int) -> tuple[Effect, ...]:
    """Add a job together with an append, or move it."""
    key = keys.jobs(kind, keys.bucket_of(name))
    return Write("ZADD", key, (due, name)), WakeUp(keys.JOBS_CHANNEL, f"{key} {due}")


def cancelling(kind: str, name: str) -> tuple[Effect, ...]:
    return (Write("ZREM", keys.jobs(kind, keys.bucket_of(name)), (name,)),)


class JobQueue:
    def __init__(self, redis: Connection, clock: Clock) -> None:
        self._redis = redis
        self._clock = clock

    def schedule(self, kind: str, name: str, due: int | None = None) -> None:
        """Add a job, unless it is there already. It is due now if no time is given."""
        due = due or self._clock.now()
        key = keys.jobs(kind, keys.bucket_of(name))
        self._redis.run(_SCHEDULE, (key,), name, due, keys.JOBS_CHANNEL)

    def lease(
        self, kind: str, bucket: int, now: int, until: int, most: int
    ) -> tuple[list[Job], float]:
        """Some jobs that are due, and when the bucket's next one is."""
        # Due times are whole, so `reschedule` cannot take a new one for the lease that it replaced.
        end = until + 0.5
        names, next_due = self._redis.run(_LEASE, (keys.jobs(kind, bucket),), now, end, most)
        return [Job(kind, name.decode(), end) for name in names], float(next_due)

    def renew(self, job: Job, ms: int) -> Job:
        """The job with a lease that much longer. If it was rescheduled meanwhile, that stands."""
        key, end = keys.jobs(job.kind, keys.bucket_of(job.name)), job.leased_until + ms
        self._redis.run(_RENEW, (key,), job.name, job.leased_until, end)
        return job._replace(leased_until=end)

    def reschedule(self, job: Job, due: int | None = None, name: str | None = None) -> None:
        """Drop a job, or put it off until `due`. If it was rescheduled meanwhile, that stands."""
        key = keys.jobs(job.kind, keys.bucket_of(job.name))
        successor = name or job.name, due or "", keys.JOBS_CHANNEL
        self._redis.run(_RESCHEDULE, (key,), job.name, job.leased_until, *successor)

    def report_backlog(self, lag_ms: int) -> None:
        """How late the oldest turn is that a worker holds. Its lease hides that from the queue."""
        self._redis.run(_BACKLOG, (_REPORTS,), lag_ms, self._clock.now(), REPORT_FRESH_MS)

    def lags(self) -> dict[str, float]:
        """How many milliseconds the oldest job of each kind has been due."""
        now = self._clock.now()
        lags = {kind: max(0, now - due) for kind, due in self.soonest().items()}
        held = self._redis.command("ZRANGE", _REPORTS, now - REPORT_FRESH_MS, "+inf", "BYSCORE")
        return lags | {TURNS: max([lags[TURNS], *map(int, held)])}

    def soonest(self) -> dict[str, float]:
        """When the first job of each kind is due, over all buckets."""
        rows = [
            self._redis.run(_SOONEST, tuple(keys.jobs(kind, bucket) for kind in KINDS))
            for bucket in range(keys.BUCKETS)
        ]
        return {kind: min(float(row[i]) for row in rows) for i, kind in enumerate(KINDS)}

    def names_for(self, kind: str, game_id: str) -> Iterator[str]:
        key, cursor = keys.jobs(kind, keys.bucket_of(game_id)), 0
        while True:
            cursor, found = self._redis.command(
                "ZSCAN", key, cursor, "MATCH", f"{game_id}*", "COUNT", 1000
            )
            yield from (name.decode() for name, _ in found)
            if not cursor:
                return

    def cancel(self, kind: str, name: str) -> None:
        self._redis.command("ZREM", keys.jobs(kind, keys.bucket_of(name)), name)
