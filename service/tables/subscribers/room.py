"""Keeping the last of Redis's memory for the games that have begun."""

import contextlib
from collections.abc import Iterable

from service.store import keys
from service.store.codec import Entry
from service.store.effects import Effect
from service.store.redis import memory
from service.store.redis.connection import Connection, StoreError, Unavailable
from service.tables.table import Table

NO_NEW_GAMES_ABOVE = 0.9


def require_room(redis: Connection, before: Table, entry: Entry, after: Table) -> Iterable[Effect]:
    if not before.head.length:
        with contextlib.suppress(StoreError):  # an ACL may forbid INFO
            if memory.fullest(redis, keys.of_game(after.id).log).share > NO_NEW_GAMES_ABOVE:
                raise Unavailable("Redis is nearly full, so new games are refused")
    return ()
