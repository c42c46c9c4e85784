"""A snapshot at each deal."""

from collections.abc import Iterator

from service.store.codec import Entry
from service.store.effects import Effect, note
from service.tables import snapshots
from service.tables.table import Table


def take_snapshot(before: Table, entry: Entry, after: Table) -> Iterator[Effect]:
    if after.deal_starts is not before.deal_starts:
        for name, value in snapshots.take(after).items():
            yield note(after.id, name, value)
