"""A game's append-only log, and the pointers that lead to it."""

import hashlib
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from service.store import keys
from service.store.connection import Connection, Script

DAY_MS = 86_400_000

_APPEND, _READ, _SEEK, _RELEASE = map(Script, ("append", "read", "seek", "release"))
_POINTER_NOTE = "pointer:"


class Head(NamedTuple):
    """Where a log ends: its length, and a digest of its last entry."""

    length: int = 0
    mark: str = ""

    def after(self, raw: bytes) -> "Head":
        return Head(self.length + 1, hashlib.sha1(raw).hexdigest())


class Tail(NamedTuple):
    start: int
    found: int | None  # the index of the entry that was asked for
    snapshot: bytes | None
    entries: list[bytes]


@dataclass
class Extras:
    """What changes together with an append, or not at all."""

    notes: dict[str, str] = field(default_factory=dict)
    # Keys in the game's bucket that are to name it for a day, each with what it must hold now.
    pointers: dict[str, str] = field(default_factory=dict)


class Log:
    def __init__(self, redis: Connection, retention_ms: int) -> None:
        self._redis = redis
        self._retention_ms = retention_ms
        self._pointer_ms = min(DAY_MS, retention_ms or DAY_MS)

    def append(self, game_id: str, head: Head, entry_id: str, raw: bytes, extras: Extras) -> bool:
        """False if the log has moved on from `head`, or already has an entry with this id."""
        packed = b""
        if extras.notes or extras.pointers:
            notes = extras.notes | {_POINTER_NOTE + key: "" for key in extras.pointers}
            pointers = [{"was": was, "ttl": self._pointer_ms} for was in extras.pointers.values()]
            packed = msgspec.json.encode({"notes": notes, "pointers": pointers})
        touched = (*keys.of_game(game_id), *extras.pointers)
        arguments = (game_id, *head, entry_id, raw, self._retention_ms, packed)
        return bool(self._redis.run(_APPEND, touched, *arguments))

    def tail(self, game_id: str, head: Head, entry_id: str, snapshot_note: str) -> Tail | None:
        """None if there is no such game. A snapshot is a JSON array that opens with its length."""
        reply = self._redis.run(_READ, keys.of_game(game_id), *head, entry_id, snapshot_note)
        if reply is None:
            return None
        start, found, snapshot, entries = reply
        return Tail(start, found if found >= 0 else None, snapshot, entries)

    def entries(self, game_id: str, start: int, stop: int) -> list[bytes]:
        if start >= stop:
            return []
        raws: list[bytes] = self._redis.command("LRANGE", keys.of_game(game_id)[0], start, stop - 1)
        return raws

    def seek(self, game_id: str, seq: int) -> int:
        """The index of the first entry that holds an event after `seq`."""
        return int(self._redis.run(_SEEK, keys.of_game(game_id)[:1], seq))

    def follow(self, pointer: str) -> str | None:
        game_id: bytes | None = self._redis.command("GET", pointer)
        return game_id.decode() if game_id else None

    def delete(self, game_id: str) -> bool:
        """Remove every trace, without reading the log: a corrupt game can be deleted too."""
        game_keys = keys.of_game(game_id)
        for note in map(bytes.decode, self._redis.command("HKEYS", game_keys[2])):
            if note.startswith(_POINTER_NOTE):
                self._redis.run(_RELEASE, (note.removeprefix(_POINTER_NOTE),), game_id)
        return bool(self._redis.command("DEL", *game_keys))
