"""A game's past. Any version is replayed from the start of its own deal."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import islice

from three58 import sync
from three58.engine import snapshots
from three58.engine.games import HEAVY_BYTES, Games
from three58.engine.loaded import DealStart, LoadedGame, Moment
from three58.engine.presenter import Presenter
from three58.game.events import Event
from three58.game.state import Game
from three58.store.caches import Caches
from three58.store.log import codec
from three58.store.log.codec import Entry
from three58.store.log.log import Log
from three58.store.redis.connection import Unavailable
from three58.table.event_views import event_view
from three58.table.views import Json, Viewer


class History:
    """Each method stops where its `loaded` ends, however far the log has grown since."""

    def __init__(self, log: Log, caches: Caches, games: Games, presenter: Presenter) -> None:
        self._log = log
        self._caches = caches
        self._games = games
        self._presenter = presenter

    def at_entry(self, loaded: LoadedGame, index: int) -> Moment:
        if index + 1 == loaded.head.length and loaded.recent:
            return loaded.recent[-1]
        deals = bisect_right(loaded.deal_starts, index + 1, key=lambda start: start.length)
        return next(islice(self._deal(loaded, deals), index - _first_index(loaded, deals), None))

    def at_version(self, loaded: LoadedGame, version: int) -> Game:
        """The game after the last whole entry at or before `version`, or else after the first."""
        if version >= loaded.game.version:
            return loaded.game
        for entry, game in reversed(loaded.recent):
            if entry.seq <= version:
                return game
        dealt_at_once = bool(loaded.deal_starts) and loaded.deal_starts[0].length == 1
        moments = self._deal(loaded, max(_deals_by(loaded, version), dealt_at_once))
        game = next(moments).game
        for entry, later in moments:
            if entry.seq > version:
                break
            game = later
        return game

    def entries(self, loaded: LoadedGame, batch: int = 500) -> Iterator[Entry]:
        for first in range(0, loaded.head.length, batch):
            yield from map(_decode, self._read(loaded, first, first + batch))

    def events(self, loaded: LoadedGame) -> Iterator[Event]:
        return sync.paced(event for entry in self.entries(loaded) for event in entry.events)

    def views(
        self, loaded: LoadedGame, viewer: Viewer, after: int, limit: int, with_game: bool
    ) -> Iterator[list[Json]]:
        """Up to `limit` events as the viewer sees them, in one list for each entry.

        With `with_game`, the last event of each whole entry has a GameView as its `game`.
        """
        for entry, game in self.since(loaded, after):
            if entry.seq <= after:
                continue
            views = [
                event_view(seq, entry.at, event, loaded.people, viewer)
                for seq, event in enumerate(entry.events, entry.seq - len(entry.events) + 1)
                if after < seq <= after + limit
            ]
            if views and with_game and views[-1]["seq"] == entry.seq:
                views[-1]["game"] = self._presenter.view(loaded, game, viewer)
            yield views
            if entry.seq >= after + limit:
                return

    def since(self, loaded: LoadedGame, version: int) -> Iterable[Moment]:
        """Every entry with an event after `version`, and perhaps some before them."""
        if version >= loaded.game.version:
            return ()
        if is_recent(loaded, version):
            return loaded.recent
        deals = range(_deals_by(loaded, version), len(loaded.deal_starts) + 1)
        return sync.paced(moment for each in deals for moment in self._deal(loaded, each))

    def _deal(self, loaded: LoadedGame, deals: int) -> Iterator[Moment]:
        """The entries of one deal, from the one that dealt it. Deal 0 comes before the first."""
        starts = loaded.deal_starts
        stop = starts[deals].length - 1 if deals < len(starts) else loaded.head.length
        raws = self._read(loaded, _first_index(loaded, deals), stop)
        game = Game()
        if deals:
            game = self._as_dealt(loaded, starts[deals - 1], raws[0])
            yield Moment(_decode(raws.pop(0)), game)
        for entry in map(_decode, raws):
            game = entry.applied_to(game)
            yield Moment(entry, game)

    def _as_dealt(self, loaded: LoadedGame, start: DealStart, raw: bytes) -> Game:
        name = snapshots.name_for(start)
        if game := snapshots.of_deal(self._caches.snapshot(loaded.id, name), raw, loaded.game):
            return game
        _, taken = self._games.rebuild(loaded.id, self._read(loaded, 0, loaded.head.length))
        if game := snapshots.of_deal(taken.get(name, "").encode(), raw, loaded.game):
            return game
        raise Unavailable("the log changed while it was being read")

    def _read(self, loaded: LoadedGame, start: int, stop: int) -> list[bytes]:
        stop = min(stop, loaded.head.length)
        raws = self._log.entries(loaded.id, start, stop)
        if len(raws) < stop - start:
            raise Unavailable("the log changed while it was being read")
        return raws


def _decode(raw: bytes) -> Entry:
    """In a game that was made from a record, one entry holds the whole record."""
    return sync.compute(lambda: codec.decode(raw), heavy=len(raw) > HEAVY_BYTES)


def is_recent(loaded: LoadedGame, version: int) -> bool:
    """Whether `loaded.recent` holds every event after `version`."""
    if not loaded.recent:
        return version >= loaded.game.version
    oldest = loaded.recent[0].entry
    return oldest.seq - len(oldest.events) <= version


def opening_events(loaded: LoadedGame, version: int) -> int:
    """How many events of the entry that dealt first must be read to reach `version`.

    In a game that was made from a record, that one entry holds the whole record.
    """
    starts = loaded.deal_starts
    return starts[0].version if starts and _deals_by(loaded, version) <= 1 else 0


def _deals_by(loaded: LoadedGame, version: int) -> int:
    return bisect_right(loaded.deal_starts, version, key=lambda start: start.version)


def _first_index(loaded: LoadedGame, deals: int) -> int:
    return loaded.deal_starts[deals - 1].length - 1 if deals else 0
