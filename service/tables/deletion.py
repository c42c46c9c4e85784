"""Removing a game, and everything that leads to it."""

from service.game.refusal import Refusal
from service.store import keys
from service.store.event_store import EventStore
from service.store.indexes import PlayerIndex
from service.store.jobs import KINDS, SWEEPS, JobQueue
from service.store.lists import GameLists
from service.store.presence import Presence


class Deletion:
    def __init__(
        self,
        events: EventStore,
        jobs: JobQueue,
        players: PlayerIndex,
        lists: GameLists,
        presence: Presence,
    ) -> None:
        self._events = events
        self._jobs = jobs
        self._players = players
        self._lists = lists
        self._presence = presence

    def delete(self, game_id: str) -> None:
        if not keys.is_game_id(game_id):
            raise Refusal("game_not_found")
        existed = self._events.delete(game_id)
        # Even if it did not: this may be the retry of a delete that failed half-way.
        for kind in KINDS:
            for name in self._jobs.names_for(kind, game_id):
                if kind == SWEEPS:
                    self._players.forget(name)
                else:
                    self._jobs.cancel(kind, name)
        for key in (keys.results, keys.open_tables):
            self._lists.remove(key(keys.bucket_of(game_id)), game_id)
        self._presence.forget(game_id)
        if not existed:
            raise Refusal("game_not_found")
