"""Lists over all games: the results and the open tables.

Each is a sorted set in every bucket, so that it changes together with a game's log. A game's score
is when it was added, in microseconds, and is above every earlier one in its bucket.
"""

import base64
import heapq
import struct
from collections.abc import Iterator
from typing import NamedTuple

from service.store import keys
from service.store.redis.connection import Connection, Script

_ENLIST, _SCORES = Script("enlist"), Script("scores")
_POSITIONS = struct.Struct(f">{keys.BUCKETS}Q")


class Listed(NamedTuple):
    score: int
    game_id: str


class ResultsCursor:
    """How far a reader has come in each bucket. One time for all would trust the nodes' clocks."""

    def __init__(self, text: str = "") -> None:
        data = base64.urlsafe_b64decode(f"{text}=") if text else bytes(_POSITIONS.size)
        self.positions = list(_POSITIONS.unpack(data))

    def move_past(self, listed: Listed) -> None:
        self.positions[keys.bucket_of(listed.game_id)] = listed.score

    def __str__(self) -> str:
        return base64.urlsafe_b64encode(_POSITIONS.pack(*self.positions)).decode().rstrip("=")


def scan(redis: Connection, key: str, after: int | None, newest_first: bool) -> Iterator[Listed]:
    """A sorted set's games beyond a score, fetched as they are wanted, in ever larger batches."""
    first, last, direction = ("+inf", "-inf", "down") if newest_first else ("-inf", "+inf", "up")
    count = 8
    while True:
        start = first if after is None else f"({after}"
        words = redis.run(_SCORES, (key,), start, last, count, direction)
        for game_id, score in zip(words[::2], words[1::2], strict=True):
            after = int(float(score))
            yield Listed(after, game_id.decode())
        if len(words) < 2 * count:
            return
        count = min(4 * count, 512)


class GameLists:
    def __init__(self, redis: Connection, retention_ms: int) -> None:
        self._redis = redis
        self._retention_ms = retention_ms

    def results(self, cursor: ResultsCursor) -> Iterator[Listed]:
        positions = enumerate(cursor.positions)
        return heapq.merge(*[scan(self._redis, keys.results(b), at, False) for b, at in positions])

    def open_tables(self, before: int | None) -> Iterator[Listed]:
        names = map(keys.open_tables, range(keys.BUCKETS))
        return heapq.merge(*[scan(self._redis, key, before, True) for key in names], reverse=True)

    def add(self, key: str, game_id: str) -> None:
        """Unless it is there already."""
        self._redis.run(_ENLIST, (key,), game_id, self._retention_ms)

    def remove(self, key: str, game_id: str) -> None:
        self._redis.command("ZREM", key, game_id)
