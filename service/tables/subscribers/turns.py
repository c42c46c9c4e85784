"""Bots' turns and people's clocks."""

from collections.abc import Iterable

from service.game.state import Game
from service.settings import Settings
from service.store import jobs
from service.store.codec import Entry
from service.store.effects import Effect
from service.tables.subscribers import by_expiry
from service.tables.table import Table


def turn_due(settings: Settings, game: Game) -> int | None:
    """When the worker is next to look at the turn, if ever."""
    if (seat := game.turn) is None:
        return None
    if not game.plays_itself(seat):
        return None if game.paused else game.turn_began + settings.bot_delay_ms
    if not (game.setup.turn_seconds or game.setup.away_seconds):
        return None
    return min(filter(None, (game.deadline, game.away_after)))


def schedule_turn(
    settings: Settings, before: Table, entry: Entry, after: Table
) -> Iterable[Effect]:
    if due := turn_due(settings, after.game):
        return jobs.scheduling(jobs.TURNS, after.id, by_expiry(settings, entry, due))
    return jobs.cancelling(jobs.TURNS, after.id) if turn_due(settings, before.game) else ()
