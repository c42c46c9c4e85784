"""The one write path: load, decide, append, and start again if someone else got there first."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from service.game.events import DealStarted, Event
from service.game.refusal import Refusal
from service.store import codec, keys
from service.store.codec import Entry, Grant
from service.store.connection import Unavailable
from service.store.log import Extras, Log
from service.tables.reader import Reader
from service.tables.table import SNAPSHOT_NOTE, Table
from service.tables.tokens import Receipt

ATTEMPTS = 25


class Change(NamedTuple):
    events: Sequence[Event]
    grants: tuple[Grant, ...] = ()
    pointers: Mapping[str, str] = {}


class Written(NamedTuple):
    """The answer to a request. A retry gets the same `table` and `entry` as the first try."""

    table: Table
    entry: Entry
    replayed: bool = False


def now() -> int:
    return time.time_ns() // 1_000_000


class Writer:
    def __init__(self, log: Log, reader: Reader) -> None:
        self._log = log
        self._reader = reader

    def write(
        self,
        game_id: str,
        receipt: Receipt,
        decide: Callable[[Table], Change],
        may_replay: Callable[[Table], object] = lambda table: None,
    ) -> Written:
        """`decide` may run several times. It and `may_replay` refuse by raising."""
        # The cache may accept, since the append checks it. It never refuses.
        if cached := self._reader.cached(game_id):
            try:
                if written := self.append(cached, receipt, decide(cached)):
                    return written
            except Refusal:
                pass
        for _ in range(ATTEMPTS):
            table, found = self._reader.require(game_id, receipt.id if receipt.request else "")
            if found is not None:
                may_replay(table)
                return self.replay(table, found, receipt)
            if written := self.append(table, receipt, decide(table)):
                return written
        raise Unavailable("too many writers on one game")

    def append(self, table: Table, receipt: Receipt, change: Change) -> Written | None:
        """None if `table` is out of date, or the request has been stored before."""
        seq = table.game.version + len(change.events)
        entry = Entry(receipt.id, now(), seq, tuple(change.events), receipt.request, change.grants)
        raw = codec.encode(entry)
        after = table.after(entry, raw)
        extras = Extras(pointers=dict(change.pointers))
        if any(isinstance(event, DealStarted) for event in entry.events):
            extras.notes[SNAPSHOT_NOTE] = after.snapshot()
        if not self._log.append(table.id, table.head, entry.id, raw, extras):
            return None
        self._reader.remember(after)
        return Written(after, entry)

    def replay(self, table: Table, index: int, receipt: Receipt) -> Written:
        then, entry = self._reader.as_of(table, index)
        if entry.request != receipt.request:
            raise Refusal("idempotency_key_reused")
        return Written(then, entry, replayed=True)

    def claimed(self, receipt: Receipt) -> tuple[str, Written | None]:
        """The game that this key's claim names, and the first answer if it was stored there."""
        game_id = receipt.request and self._log.follow(keys.claim(receipt.id))
        if not game_id:
            return "", None
        table, found = self._reader.search(game_id, receipt.id)
        return game_id, None if found is None else self.replay(table, found, receipt)
