"""Each player's games, by the operator's `player_id`.

A player's games are in many buckets, so this index cannot change together with a log. It is
written first, and whoever reads it checks the game. A sweep later removes what no longer holds.
"""

import hashlib
from collections.abc import Iterator

from service.store import keys, lists
from service.store.clock import Clock
from service.store.effects import Ahead, Write
from service.store.jobs import SWEEPS, JobQueue
from service.store.redis.connection import Connection

# The parts of the index: every game that they sat at, those under way, and those that they left.
PARTS = ("", "active", "left")
EVER, ACTIVE, LEFT = PARTS


def digest(player_id: str) -> str:
    return hashlib.sha256(player_id.encode()).hexdigest()[:32]


def sweep_job(player_id: str, game_id: str) -> str:
    return f"{game_id}:{digest(player_id)}"


class PlayerIndex:
    def __init__(self, redis: Connection, jobs: JobQueue, clock: Clock) -> None:
        self._redis = redis
        self._jobs = jobs
        self._clock = clock

    def adding(self, player_id: str, game_id: str, sweep_at: int, *parts: str) -> list[Ahead]:
        queue = keys.jobs(SWEEPS, keys.bucket_of(game_id))
        sweep = Write("ZADD", queue, ("NX", sweep_at, sweep_job(player_id, game_id)))
        # Microseconds, so that a score is as good as unique and can be a cursor.
        entry = "NX", int(1e6 * self._clock.seconds()), game_id
        adds = [Write("ZADD", keys.player(digest(player_id), part), entry) for part in parts]
        # The sweep again, in case a delete took the first in between.
        return [Ahead(write) for write in (sweep, *adds, sweep)]

    def copy(self, player_id: str, game_id: str, part: str) -> None:
        """Put a game in another part, in the place that it has among all the player's games."""
        if score := self._redis.command("ZSCORE", keys.player(digest(player_id)), game_id):
            self._redis.command(
                "ZADD", keys.player(digest(player_id), part), "NX", int(score), game_id
            )

    def games(self, player_id: str, part: str, before: int | None = None) -> Iterator[lists.Listed]:
        return lists.scan(self._redis, keys.player(digest(player_id), part), before, True)

    def remove(self, job_name: str, *parts: str) -> None:
        game_id, player = job_name.split(":")
        for part in parts:
            self._redis.command("ZREM", keys.player(player, part), game_id)

    def forget(self, job_name: str) -> None:
        """The part with every game goes last, so that what fails half-way can be found again."""
        self.remove(job_name, ACTIVE, LEFT, EVER)
        self._jobs.cancel(SWEEPS, job_name)
