"""Saved states, which only save time: the log is the truth, and can always make them again.

The latest is a whole table, for a process that has not seen the game. Each deal also has one of
the game as it was dealt, from which any past version in that deal is replayed.
"""

import hashlib
from typing import Any

import msgspec

from service.game.state import Game
from service.store.codec import Grant
from service.store.event_store import Head
from service.tables.table import DealStart, Table

_Latest = tuple[Head, Game, tuple[Grant, ...], tuple[DealStart, ...], bool]
_OfDeal = tuple[str, int, Game]
_decode_latest = msgspec.json.Decoder(_Latest).decode
_decode_of_deal = msgspec.json.Decoder(_OfDeal).decode

# Notes are named after the shape of what they hold, so a release never reads another's.
# Add to the number if a field changes its meaning and keeps its shape.
_SHAPE = hashlib.sha256(f"1 {msgspec.inspect.type_info(_Latest)}".encode()).hexdigest()[:6]
NOTES = f"snapshot:{_SHAPE}"
LATEST = (NOTES, f"{NOTES}:length")

_HASH_LENGTH = 12
# What a deal's snapshot takes from the game as it is now.
_LEFT_OUT: dict[str, Any] = {"setup": {}, "score_sheet": ()}


def note_for(start: DealStart) -> str:
    return f"{NOTES}:{start.length}"


def take(table: Table) -> dict[str, str]:
    """The notes for a table that has just been dealt."""
    head, game = table.head, table.game
    of_deal = head.last_hash[:_HASH_LENGTH], len(game.score_sheet), game._replace(**_LEFT_OUT)
    return take_latest(table) | {note_for(table.deal_starts[-1]): _text(of_deal)}


def take_latest(table: Table) -> dict[str, str]:
    latest = table.head, table.game, table.grants, table.deal_starts, table.made_empty
    return {LATEST[0]: _text(latest), LATEST[1]: str(table.head.length)}


def rebuild(game_id: str, raws: list[bytes]) -> tuple[Table, dict[str, str]]:
    """Replay a whole log: the table, and every snapshot that belongs beside it."""
    table = Table(game_id)
    notes: dict[str, str] = {}
    for raw in raws:
        before, table = table, table.replaying([raw])
        if table.deal_starts is not before.deal_starts:
            notes |= take(table)
    return table, notes


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def latest(game_id: str, snapshot: bytes) -> Table | None:
    try:
        return Table(game_id, *_decode_latest(snapshot))
    except (msgspec.DecodeError, UnicodeError):
        return None


def of_deal(snapshot: bytes | None, dealing_entry: bytes, now: Game) -> Game | None:
    """None unless it can be read, and was taken just after this very entry."""
    try:
        last_hash, rows, game = _decode_of_deal(snapshot or b"")
    except (msgspec.DecodeError, UnicodeError):
        return None
    if last_hash != Head().after(dealing_entry).last_hash[:_HASH_LENGTH]:
        return None
    return game._replace(setup=now.setup, score_sheet=now.score_sheet[:rows])
