"""Reading games: replaying logs, with a cache so that mostly only the tail is read."""

import threading
from collections.abc import Iterable, Iterator

from cachetools import LRUCache

from service.game.events import Event
from service.game.refusal import Refusal
from service.game.views import Json, Viewer, event_view
from service.store import codec, keys
from service.store.codec import Entry
from service.store.log import Head, Log
from service.tables.table import SNAPSHOT_NOTE, Table

CACHED_GAMES = 4_000


def _weight(table: Table) -> int:
    """Roughly, in ordinary games: long scripts and score sheets take the room of several."""
    return 1 + len(table.game.setup.script) + len(table.game.score_sheet) // 16


class Reader:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._cache: LRUCache[str, Table] = LRUCache(CACHED_GAMES, _weight)
        self._lock = threading.Lock()

    def cached(self, game_id: str) -> Table | None:
        """A guess that may be stale: good for an append, which checks it, and nothing else."""
        with self._lock:
            return self._cache.get(game_id)

    def remember(self, table: Table) -> None:
        with self._lock:
            self._cache[table.id] = table

    def read(self, game_id: str) -> Table:
        return self.require(game_id, "")[0]

    def require(self, game_id: str, entry_id: str) -> tuple[Table, int | None]:
        table, found = self.search(game_id, entry_id)
        if not table.head.length:
            raise Refusal("game_not_found")
        return table, found

    def search(self, game_id: str, entry_id: str) -> tuple[Table, int | None]:
        """The game as it is now, empty if there is none, and the index of that entry in it."""
        if not keys.is_game_id(game_id):
            return Table(game_id), None
        known = self.cached(game_id)
        tail = self._log.tail(game_id, known.head if known else Head(), entry_id, SNAPSHOT_NOTE)
        if tail is None:
            with self._lock:
                self._cache.pop(game_id, None)
            return Table(game_id), None
        if tail.snapshot:
            known = Table.from_snapshot(game_id, tail.snapshot)
        if known is None or known.head.length != tail.start:
            known = self._first(game_id, tail.start)
        table = known.replaying(tail.entries)
        self.remember(table)
        return table, tail.found

    def as_of(self, table: Table, index: int) -> tuple[Table, Entry]:
        """The table just after entry `index`, and that entry."""
        raws = self._log.entries(table.id, index, index + 1)
        if not raws:
            raise Refusal("game_not_found")
        then = table if index + 1 == table.head.length else self._first(table.id, index + 1)
        return then, codec.decode(raws[0])

    def at_version(self, table: Table, version: int) -> Table:
        """After the last whole entry at or before `version`, or after the first."""
        if version >= table.game.version:
            return table
        return self.as_of(table, max(self._log.seek(table.id, version) - 1, 0))[0]

    def entries(self, table: Table, start: int = 0, batch: int = 500) -> Iterator[Entry]:
        """Up to where `table` ends, however far the log has grown since."""
        for first in range(start, table.head.length, batch):
            stop = min(first + batch, table.head.length)
            yield from map(codec.decode, self._log.entries(table.id, first, stop))

    def history(self, table: Table) -> Iterator[Event]:
        return (event for entry in self.entries(table) for event in entry.events)

    def events(self, table: Table, viewer: Viewer, after: int, limit: int) -> list[Json]:
        page: list[Json] = []
        if after >= table.game.version:
            return page
        entries: Iterable[Entry] = table.recent
        if not table.recent or table.recent[0].seq - len(table.recent[0].events) > after:
            entries = self.entries(table, self._log.seek(table.id, after), limit)
        for entry in entries:
            for seq, event in enumerate(entry.events, entry.seq - len(entry.events) + 1):
                if seq > after:
                    page.append(event_view(seq, entry.at, event, viewer))
                    if len(page) == limit:
                        return page
        return page

    def _first(self, game_id: str, count: int) -> Table:
        return Table(game_id).replaying(self._log.entries(game_id, 0, count))
