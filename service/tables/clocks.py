"""Fair clocks: time in which players could not reach the service is not theirs."""

from service.game.state import GRACE_SECONDS, Game
from service.store.clock import Clock
from service.store.uptime import Uptime
from service.tables.table import Table

_ASK_AGAIN_MS = (100, 2_000)  # the least and the most


class Clocks:
    def __init__(self, uptime: Uptime, clock: Clock) -> None:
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

    def postponed_until(self, table: Table) -> int | None:
        """For a worker, of a clock that seems to have run out. None if it truly has."""
        # In this order: an API process records the end of an outage before it confirms anything.
        confirmed_at = self._uptime.confirmed_at(table.id)
        deadline = table.game._replace(resumed_at=self._uptime.resumed_at(table.id)).deadline or 0
        if confirmed_at >= deadline:
            return None
        now, (least, most) = self._clock.now(), _ASK_AGAIN_MS
        return deadline if deadline > now else now + min(max(least, (now - deadline) // 2), most)
