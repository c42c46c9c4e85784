"""Packing a finished game once it has been quiet."""

from collections.abc import Iterable

from service.settings import Settings
from service.store import jobs
from service.store.codec import Entry
from service.store.effects import Effect
from service.tables.subscribers import by_expiry
from service.tables.table import Table


def schedule_packing(
    settings: Settings, before: Table, entry: Entry, after: Table
) -> Iterable[Effect]:
    if not after.game.result:
        return ()
    due = by_expiry(settings, entry, entry.at + 1000 * settings.pack_after_seconds)
    return jobs.scheduling(jobs.PACKS, after.id, due)
