"""The ways to find a game: by its invite code, and by who sits at it."""

from collections.abc import Iterator

from service.game.events import SeatTaken
from service.settings import Settings
from service.store import keys
from service.store.codec import Entry
from service.store.effects import Effect, Pointer
from service.store.indexes import PlayerIndex
from service.tables.subscribers import by_expiry
from service.tables.table import Table

# Soon, since the append may fail and leave an index entry for a game that is not there.
FIRST_SWEEP_MS = 60_000


def point_invite(before: Table, entry: Entry, after: Table) -> Iterator[Effect]:
    code = after.game.setup.invite_code
    if code and code != before.game.setup.invite_code:
        yield Pointer(keys.invite(keys.bucket_of(after.id), code))


def index_players(
    settings: Settings, players: PlayerIndex, before: Table, entry: Entry, after: Table
) -> Iterator[Effect]:
    for event in entry.events:
        if isinstance(event, SeatTaken) and event.player.player_id:
            sweep_at = by_expiry(settings, entry, entry.at + FIRST_SWEEP_MS)
            yield from players.adding(event.player.player_id, after.id, sweep_at)
