"""Snapshots of a game's state. They only save time, and can always be rebuilt from the log.

The latest snapshot is a `LoadedGame`, for a process that has not seen the game. Each deal also has
a snapshot of the `Game` as it was dealt, from which any past version in that deal is replayed.
"""

import hashlib
from collections.abc import Iterable
from typing import Any

import msgspec

from three58.engine.loaded import DealStart, Issued, LoadedGame
from three58.game.state import Game
from three58.store import caches
from three58.store.log.codec import Entry, Grant
from three58.store.log.effects import Effect
from three58.store.log.log import Head

# The fields of a LoadedGame from `head` to `issued`. Its people are left out, so that an erasure
# has nothing to remove from a snapshot.
_Latest = tuple[
    Head,
    Game,
    tuple[Grant, ...],
    dict[str, str],
    tuple[DealStart, ...],
    bool,
    dict[str, int],
    int,
    tuple[Issued, ...],
]
_OfDeal = tuple[str, int, Game]
_decode_latest = msgspec.json.Decoder(_Latest).decode
_decode_of_deal = msgspec.json.Decoder(_OfDeal).decode

# A snapshot's name holds a hash of its types, so no release reads one with other fields.
# Raise the number below if a field changes its meaning but keeps its type.
_SHAPE = hashlib.sha256(f"1 {msgspec.inspect.type_info(_Latest)}".encode()).hexdigest()[:6]
LATEST = (_SHAPE, f"{_SHAPE}:length")

_HASH_LENGTH = 12
# A deal's snapshot omits these fields, and `of_deal` restores them from the current game.
_LEFT_OUT: dict[str, Any] = {"setup": {}, "score_sheet": ()}


def name_for(start: DealStart) -> str:
    return f"{_SHAPE}:{start.length}"


def keep_at_each_deal(before: LoadedGame, entry: Entry, after: LoadedGame) -> Iterable[Effect]:
    if after.deal_starts is before.deal_starts:
        return ()
    return (caches.keeping_snapshots(after.id, _take_latest(after) | _take_of_deal(after)),)


def rebuild(game_id: str, raws: list[bytes]) -> tuple[LoadedGame, dict[str, str]]:
    """Replay a whole log. Returns the loaded game and all its snapshots, by name."""
    loaded = LoadedGame(game_id)
    taken: dict[str, str] = {}
    for raw in raws:
        before, loaded = loaded, loaded.replaying([raw])
        if loaded.deal_starts is not before.deal_starts:
            taken |= _take_of_deal(loaded)
    return loaded, taken | _take_latest(loaded)


def _take_of_deal(loaded: LoadedGame) -> dict[str, str]:
    head, game = loaded.head, loaded.game
    of_deal = head.last_hash[:_HASH_LENGTH], len(game.score_sheet), game._replace(**_LEFT_OUT)
    return {name_for(loaded.deal_starts[-1]): _text(of_deal)}


def _take_latest(loaded: LoadedGame) -> dict[str, str]:
    state = loaded[1 : LoadedGame._fields.index("people")]
    return {LATEST[0]: _text(state), LATEST[1]: str(loaded.head.length)}


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def latest(game_id: str, snapshot: bytes) -> LoadedGame | None:
    try:
        return LoadedGame(game_id, *_decode_latest(snapshot))
    except (msgspec.DecodeError, UnicodeError):
        return None


def of_deal(snapshot: bytes | None, dealing_entry: bytes, now: Game) -> Game | None:
    """Decode a deal's snapshot, or return None if it is unreadable or is of another entry."""
    try:
        last_hash, rows, game = _decode_of_deal(snapshot or b"")
    except (msgspec.DecodeError, UnicodeError):
        return None
    if last_hash != Head().after(dealing_entry).last_hash[:_HASH_LENGTH]:
        return None
    return game._replace(setup=now.setup, score_sheet=now.score_sheet[:rows])
