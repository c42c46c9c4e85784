"""The ways to find a game: by its invite code, by who sits at it, and in the operator's lists."""

from collections.abc import Iterator

from service.game.events import GameFinished, SeatLeft, SeatTaken
from service.game.state import Game
from service.settings import Settings
from service.store import jobs, keys
from service.store.codec import Entry
from service.store.effects import Effect, Enlist, Pointer, Write
from service.store.indexes import ACTIVE, EVER, LEFT, PlayerIndex, sweep_job
from service.tables.subscribers import by_expiry
from service.tables.table import Table

# Soon, since the append may fail and leave an index entry for a game that is not there.
FIRST_SWEEP_MS = 60_000


def is_open(game: Game) -> bool:
    """Whether strangers can be seated. A rematch, which has no code, keeps its seats."""
    return game.setup.invite_code is not None and game.phase == "waiting"


def point_invite(before: Table, entry: Entry, after: Table) -> Iterator[Effect]:
    old, new = before.game.setup.invite_code, after.game.setup.invite_code
    if new and new != old:
        yield Pointer(keys.invite(keys.bucket_of(after.id), new))
        if old:
            yield Write("DEL", keys.invite(keys.bucket_of(after.id), old))


def list_game(before: Table, entry: Entry, after: Table) -> Iterator[Effect]:
    if is_open(after.game):
        yield Enlist(keys.open_tables(keys.bucket_of(after.id)))
    elif is_open(before.game):
        yield Write("ZREM", keys.open_tables(keys.bucket_of(after.id)), (after.id,))
    if after.game.result and not before.game.result:
        yield Enlist(keys.results(keys.bucket_of(after.id)))


def index_players(
    settings: Settings, players: PlayerIndex, before: Table, entry: Entry, after: Table
) -> Iterator[Effect]:
    for event in entry.events:
        match event:
            case SeatTaken(_, player) if player.player_id:
                sweep_at = by_expiry(settings, entry, entry.at + FIRST_SWEEP_MS)
                yield from players.adding(player.player_id, after.id, sweep_at, EVER, ACTIVE)
            case SeatLeft(seat) if player_id := after.game.attendance[seat].left_player_id:
                yield from players.adding(player_id, after.id, entry.at, LEFT)
            case GameFinished():
                # A sweep takes the game out of its players' active ones.
                for player_id in filter(None, (each.player_id for each in after.game.players)):
                    yield from jobs.scheduling(
                        jobs.SWEEPS, sweep_job(player_id, after.id), entry.at
                    )
