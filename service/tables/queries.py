"""A game as it is now: its log replayed, with a cache so that mostly only the tail is read."""

import contextlib

from cachetools import LRUCache

from service import sync
from service.game.refusal import Refusal
from service.store import keys
from service.store.event_store import EventStore, Head
from service.store.redis.connection import Unavailable
from service.tables import snapshots
from service.tables.table import Table

CACHED_GAMES = 4_000


def _weight(table: Table) -> int:
    """Roughly, in ordinary games: long scripts and score sheets take the room of several."""
    return 1 + len(table.game.setup.script) + len(table.game.score_sheet) // 16


class Queries:
    def __init__(self, events: EventStore) -> None:
        self._events = events
        self._cache: LRUCache[str, Table] = LRUCache(CACHED_GAMES, _weight)
        self._lock = sync.Lock()

    def cached(self, game_id: str) -> Table | None:
        """A guess that may be stale: good for an append, which checks it, and nothing else."""
        with self._lock:
            return self._cache.get(game_id)

    def remember(self, table: Table) -> None:
        with self._lock:
            self._cache[table.id] = table

    def read(self, game_id: str) -> Table:
        table = self.search(game_id)[0]
        if not table.head.length:
            raise Refusal("game_not_found")
        return table

    def search(self, game_id: str, entry_id: str = "") -> tuple[Table, int | None]:
        """The game as it is now, empty if there is none, and the index of that entry in it."""
        if not keys.is_game_id(game_id):
            return Table(game_id), None
        known = self.cached(game_id)
        head = known.head if known else Head()
        tail = self._events.tail(game_id, head, entry_id, snapshots.LATEST)
        if tail is None:
            with self._lock:
                self._cache.pop(game_id, None)
            return Table(game_id), None
        if tail.snapshot:
            known = snapshots.latest(game_id, tail.snapshot)
        if known and known.head == tail.start:
            table = known.replaying(tail.entries)
        else:
            earlier = self._events.entries(game_id, 0, tail.start.length)
            table = self.rebuild(game_id, earlier + tail.entries)[0]
        self.remember(table)
        return table, tail.found

    def rebuild(self, game_id: str, raws: list[bytes]) -> tuple[Table, dict[str, str]]:
        """Replay a whole log, and store the snapshots that would have spared us that."""
        table, notes = snapshots.rebuild(game_id, raws)
        if notes:
            with contextlib.suppress(Unavailable):  # a full Redis can still be read
                self._events.add_notes(game_id, table.head, notes)
        return table, notes
