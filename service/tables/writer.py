"""The one write path: load, decide, append, and start again if someone else got there first."""

import contextlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from service import metrics
from service.clock import now
from service.game.events import DealStarted, Event, SeatTaken
from service.game.refusal import Refusal
from service.game.state import Game
from service.settings import Settings
from service.store import codec
from service.store.codec import Entry, Grant
from service.store.connection import Unavailable
from service.store.log import LONG_MS, Extras, Log
from service.store.players import PlayerIndex
from service.tables.notices import webhooks_for
from service.tables.reader import Reader
from service.tables.table import SNAPSHOT_NOTE, Table
from service.tables.tokens import Receipt

ATTEMPTS = 25
EXPIRY_MARGIN_MS = 1_000
FIRST_SWEEP_MS = 60_000


class Change(NamedTuple):
    events: Sequence[Event]
    grants: tuple[Grant, ...] = ()
    pointers: Sequence[str] = ()
    far_pointers: tuple[str, ...] = ()


class Written(NamedTuple):
    """The answer to a request. A retry gets the same `table` and `entry` as the first try."""

    table: Table
    entry: Entry
    replayed: bool = False


class Writer:
    def __init__(self, settings: Settings, log: Log, reader: Reader, players: PlayerIndex) -> None:
        self._settings = settings
        self._log = log
        self._reader = reader
        self._players = players

    def write(
        self,
        game_id: str,
        receipt: Receipt,
        decide: Callable[[Table], Change],
        may_replay: Callable[[Table], object] = lambda table: None,
        creating: bool = False,
    ) -> Written:
        """`decide` may run several times. It and `may_replay` refuse by raising."""
        # The cache may accept, since the append checks it. It never refuses.
        if cached := self._reader.cached(game_id):
            with contextlib.suppress(Refusal):
                change = decide(cached)
                if change.events and (written := self.append(cached, receipt, change)):
                    return written
        load = self._reader.search if creating else self._reader.require
        for _ in range(ATTEMPTS):
            table, found = load(game_id, receipt.id if receipt.request else "")
            if found is not None:
                may_replay(table)
                return self.replay(table, found, receipt)
            change = decide(table)
            if not (change.events or receipt.request) and set(change.grants) <= set(table.grants):
                # Nothing has changed, and there is no key to remember.
                unstored = Entry("", now(), table.game.version, (), None, change.grants)
                return self._acknowledged(Written(table, unstored))
            if written := self.append(table, receipt, change):
                return written
        raise Unavailable("too many writers on one game")

    def append(self, table: Table, receipt: Receipt, change: Change) -> Written | None:
        """None if `table` is out of date, or the request has been stored before."""
        seq = table.game.version + len(change.events)
        entry = Entry(receipt.id, now(), seq, tuple(change.events), receipt.request, change.grants)
        raw = codec.encode(entry)
        after = table.after(entry, raw)
        extras = Extras(pointers=tuple(change.pointers), far_pointers=change.far_pointers)
        expiry = entry.at + (self._settings.retention_ms or LONG_MS)
        if due := self.turn_due(after.game):
            # No later than just after the game expires, when the worker will drop the job.
            extras.turn_due = min(due, expiry + EXPIRY_MARGIN_MS)
        if self._settings.webhook_url:
            extras.webhooks = webhooks_for(table, entry, after, self._settings.webhook_events)
        for event in entry.events:
            if isinstance(event, DealStarted) and event.deal == after.game.deal.number:
                extras.notes[SNAPSHOT_NOTE] = after.snapshot()
            elif isinstance(event, SeatTaken) and event.player.player_id:
                # Soon, since the append may fail and leave an entry for a game that is not there.
                sweep_at = min(entry.at + FIRST_SWEEP_MS, expiry + EXPIRY_MARGIN_MS)
                self._players.add(event.player.player_id, table.id, sweep_at)
        if not self._log.append(table.id, table.head, entry.id, raw, extras):
            metrics.conflicts.inc()
            return None
        self._reader.remember(after)
        return self._acknowledged(Written(after, entry))

    def replay(self, table: Table, index: int, receipt: Receipt) -> Written:
        then, entry = self._reader.as_of(table, index)
        if entry.request != receipt.request:
            raise Refusal("idempotency_key_reused")
        return self._acknowledged(Written(then, entry, replayed=True))

    def turn_due(self, game: Game) -> int | None:
        """When the worker is to make the next move, if ever."""
        if game.turn is not None and game.players[game.turn].kind == "bot":
            return game.turn_began + self._settings.bot_delay_ms
        return game.deadline

    def _acknowledged(self, written: Written) -> Written:
        """A retry waits too: its first try may have been stored, and failed on just this."""
        if replicas := self._settings.redis_replicas:
            self._log.await_replicas(written.table.id, written.table.head, replicas)
        return written
