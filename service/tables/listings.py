"""The operator's lists: a player's games, the open tables, and the results."""

import logging
from collections.abc import Callable, Iterable
from itertools import islice

from service.game.state import Game
from service.store import keys
from service.store.codec import CorruptLog
from service.store.indexes import ACTIVE, EVER, LEFT, PlayerIndex
from service.store.lists import GameLists, Listed, ResultsCursor
from service.store.redis.connection import StoreError
from service.tables.queries import Queries
from service.tables.subscribers.lookups import is_open
from service.tables.table import Table

log = logging.getLogger(__name__)

Page = tuple[list[Table], str | None]  # with a cursor if there is more
_PARTS = {None: EVER, "finished": EVER, "left": LEFT}


def has_status(game: Game, player_id: str, status: str | None) -> bool:
    seats = [seat for seat, player in enumerate(game.players) if player.player_id == player_id]
    match status:
        case "left":
            return any(record.left_player_id == player_id for record in game.attendance)
        case "on_turn":
            return game.turn in seats
        case "playing":
            return bool(seats) and game.turn is not None
    return bool(seats) and status in (None, game.phase)


class Listings:
    def __init__(self, queries: Queries, players: PlayerIndex, lists: GameLists) -> None:
        self._queries = queries
        self._players = players
        self._lists = lists

    def games_of(self, player_id: str, status: str | None, before: int | None, limit: int) -> Page:
        listed = self._players.games(player_id, _PARTS.get(status, ACTIVE), before)
        return self._page(listed, lambda table: has_status(table.game, player_id, status), limit)

    def open_tables(self, before: int | None, limit: int) -> Page:
        def still_open(table: Table) -> bool:
            if table.game.turn is not None or table.game.result:  # an earlier release started it
                self._lists.remove(keys.open_tables(keys.bucket_of(table.id)), table.id)
            return is_open(table.game)

        return self._page(self._lists.open_tables(before), still_open, limit)

    def results(self, after: str, limit: int) -> Page:
        cursor, tables = ResultsCursor(after), []
        for listed in self._lists.results(cursor):
            cursor.move_past(listed)
            if (table := self._read(listed.game_id)).game.result:
                tables.append(table)
                if len(tables) == limit:
                    break
        return tables, str(cursor)

    def _page(self, listed: Iterable[Listed], wanted: Callable[[Table], bool], limit: int) -> Page:
        read = ((each.score, self._read(each.game_id)) for each in listed)
        found = list(islice((each for each in read if wanted(each[1])), limit + 1))
        cursor = str(found[limit - 1][0]) if len(found) > limit else None
        return [table for _, table in found[:limit]], cursor

    def _read(self, game_id: str) -> Table:
        """Empty if the game is gone or unreadable, since one game must not block a list."""
        try:
            return self._queries.search(game_id)[0]
        except (CorruptLog, StoreError):
            log.exception("left a game out of a list", extra={"game_id": game_id})
            return Table(game_id)
