"""Each player's games, by the operator's `player_id`.

A player's games are in many buckets, so this index cannot change together with a log. It is
written first, and whoever reads it checks the game. A sweep removes each entry when its game goes.
"""

import hashlib

from service.store import keys
from service.store.clock import Clock
from service.store.effects import Ahead, Effect, Write
from service.store.jobs import SWEEPS
from service.store.redis.connection import Connection


def _digest(player_id: str) -> str:
    return hashlib.sha256(player_id.encode()).hexdigest()[:32]


class PlayerIndex:
    def __init__(self, redis: Connection, clock: Clock) -> None:
        self._redis = redis
        self._clock = clock

    def adding(self, player_id: str, game_id: str, sweep_at: int) -> list[Effect]:
        digest = _digest(player_id)
        queue = keys.jobs(SWEEPS, keys.bucket_of(game_id))
        sweep = Write("ZADD", queue, ("NX", sweep_at, f"{game_id}:{digest}"))
        # Microseconds, so that a score is as good as unique and can be a cursor.
        add = Write("ZADD", keys.player(digest), ("NX", int(1e6 * self._clock.seconds()), game_id))
        # The sweep again, in case a delete took the first between the two.
        return [Ahead(sweep), Ahead(add), Ahead(sweep)]

    def before(self, player_id: str, cursor: str | None, count: int) -> list[tuple[str, str]]:
        """Game ids, newest first, each with the cursor that continues after it."""
        newest = f"({cursor}" if cursor else "+inf"
        key = keys.player(_digest(player_id))
        words = self._redis.command(
            "ZRANGE", key, newest, "-inf", "BYSCORE", "REV", "LIMIT", 0, count, "WITHSCORES"
        )
        pairs = zip(words[::2], words[1::2], strict=True)
        return [(game_id.decode(), f"{float(score):.0f}") for game_id, score in pairs]

    def sweep(self, job_name: str) -> None:
        game_id, digest = job_name.split(":")
        self._redis.command("ZREM", keys.player(digest), game_id)
