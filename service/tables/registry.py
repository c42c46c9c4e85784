"""The operator's dealings with stored games: listing a player's, and removing one."""

import logging

from service.game.refusal import Refusal
from service.store import keys
from service.store.codec import CorruptLog
from service.store.event_store import EventStore
from service.store.indexes import PlayerIndex
from service.store.jobs import KINDS, SWEEPS, JobQueue
from service.tables.queries import Queries
from service.tables.table import Table

log = logging.getLogger(__name__)


class Registry:
    def __init__(
        self, events: EventStore, queries: Queries, jobs: JobQueue, players: PlayerIndex
    ) -> None:
        self._events = events
        self._queries = queries
        self._jobs = jobs
        self._players = players

    def games_of(
        self, player_id: str, cursor: str | None, limit: int
    ) -> tuple[list[Table], str | None]:
        """The games in which the player has a seat, and a cursor if there are more."""
        tables: list[Table] = []
        while batch := self._players.before(player_id, cursor, limit + 1):
            for game_id, next_cursor in batch:
                if table := self._seating(player_id, game_id):
                    if len(tables) == limit:
                        return tables, cursor
                    tables.append(table)
                cursor = next_cursor
        return tables, None

    def delete(self, game_id: str) -> None:
        if not keys.is_game_id(game_id):
            raise Refusal("game_not_found")
        existed = self._events.delete(game_id)
        # Even if it did not: this may be the retry of a delete that failed half-way.
        for kind in KINDS:
            for name in self._jobs.names_for(kind, game_id):
                if kind == SWEEPS:
                    self._players.sweep(name)
                self._jobs.cancel(kind, name)
        if not existed:
            raise Refusal("game_not_found")

    def _seating(self, player_id: str, game_id: str) -> Table | None:
        try:
            table = self._queries.search(game_id)[0]
        except CorruptLog:
            log.exception("left a game out of a player's list", extra={"game_id": game_id})
            return None
        return table if any(each.player_id == player_id for each in table.game.players) else None
