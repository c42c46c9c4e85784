"""What else an entry changes. Each subscriber's effects are stored with it, or not at all."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from service.settings import Settings
from service.store.codec import Entry
from service.store.effects import Effect
from service.store.event_store import LONG_MS
from service.tables.table import Table

# From the table before, the entry, and the table after.
Subscriber: TypeAlias = Callable[[Table, Entry, Table], Iterable[Effect]]

_EXPIRY_MARGIN_MS = 1_000


def by_expiry(settings: Settings, entry: Entry, due: int) -> int:
    """`due`, or just after the game expires if that is sooner, so that no job outstays it."""
    return min(due, entry.at + (settings.retention_ms or LONG_MS) + _EXPIRY_MARGIN_MS)
