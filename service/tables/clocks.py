"""Fair clocks: time in which players could not reach the service is not theirs."""

import enum

from service.game.state import GRACE_SECONDS, Game
from service.store.clock import Clock
from service.store.presence import Presence
from service.store.uptime import Uptime
from service.tables.table import Table

_ASK_AGAIN_MS = (100, 2_000)  # the least and the most


class Absence(enum.Enum):
    TIMED_OUT = enum.auto()
    AWAY = enum.auto()


class Clocks:
    def __init__(self, uptime: Uptime, presence: Presence, clock: Clock) -> None:
        self._presence = presence
        self._uptime = uptime
        self._clock = clock

    def shown(self, table: Table) -> Game:
        """For an API process: the game, with any time that an outage has given back."""
        game = table.game
        if not game.deadline or game.deadline > (now := self._clock.now()) + 1000 * GRACE_SECONDS:
            return game
        if self._uptime.in_outage(table.id):
            return game._replace(resumed_at=now)
        return game._replace(resumed_at=self._uptime.resumed_at(table.id))

    def judge(self, table: Table) -> Absence | int:
        """For a worker, of a person whose time seems to be up: how, or when to look again."""
        # In this order: an API process records the end of an outage before it confirms anything.
        confirmed_at = self._uptime.confirmed_at(table.id)
        game = table.game._replace(resumed_at=self._uptime.resumed_at(table.id))
        dues = {Absence.TIMED_OUT: game.deadline} if game.deadline else {}
        if game.away_after:
            connected_until = self._presence.connected_until(table.id)[game.deal.turn]
            dues[Absence.AWAY] = max(game.away_after, connected_until)
        absence, due = min(dues.items(), key=lambda item: item[1])
        if confirmed_at >= due:
            return absence
        now, (least, most) = self._clock.now(), _ASK_AGAIN_MS
        return due if due > now else now + min(max(least, (now - due) // 2), most)
