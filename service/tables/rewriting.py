"""Storing a whole game anew: packed, or with some entries changed."""

from collections.abc import Mapping

from service.store.event_store import EventStore
from service.tables import snapshots
from service.tables.advice import ANALYSIS_NOTE
from service.tables.table import Table


def rewrite(
    events: EventStore,
    table: Table,
    raws: list[bytes],
    pack: bool,
    webhooks: Mapping[str, str] = {},
) -> bool:
    """False if the log no longer ends where `table` does."""
    rebuilt, notes = snapshots.rebuild(table.id, raws)
    notes |= snapshots.take_latest(rebuilt) | events.notes(table.id, ANALYSIS_NOTE)
    return events.replace(table.id, table.head, raws, {**notes, **webhooks}, pack)


def pack(events: EventStore, table: Table) -> bool:
    raws = events.entries(table.id, 0, table.head.length)
    return len(raws) == table.head.length and rewrite(events, table, raws, pack=True)
