"""A game's append-only log, the notes beside it, and the pointers that lead to it."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import msgspec

from service.store import keys
from service.store.effects import Ahead, Effect, Pointer, WakeUp, Word, Write
from service.store.redis.connection import Connection, Script, Unavailable

DAY_MS = 86_400_000
LONG_MS = 90 * DAY_MS  # when to look again at a game that is kept for ever

_APPEND, _READ, _NOTE, _HASHES = map(Script, ("append", "read", "note", "hashes"))
_RELEASE, _DELETE, _FENCE = map(Script, ("release", "delete", "fence"))
_POINTER_NOTE = "pointer:"


class Head(NamedTuple):
    """Where a log ends: its length, and a digest of its last entry."""

    length: int = 0
    last_hash: str = ""

    def after(self, raw: bytes) -> "Head":
        return Head(self.length + 1, hashlib.sha1(raw).hexdigest())


class Tail(NamedTuple):
    start: Head  # what `entries` follow
    found: int | None  # the index of the entry that was asked for
    snapshot: bytes | None
    entries: list[bytes]


class EventStore:
    def __init__(self, redis: Connection, retention_ms: int) -> None:
        self._redis = redis
        self._retention_ms = retention_ms
        self._pointer_ms = min(DAY_MS, retention_ms or DAY_MS)

    def append(
        self, game_id: str, head: Head, entry_id: str, raw: bytes, effects: Iterable[Effect]
    ) -> bool:
        """False if the log has moved on from `head`, has this id already, or a pointer is taken."""
        own = keys.of_game(game_id)
        touched: list[str] = [*own]
        pointers: list[str] = []
        writes: list[tuple[Word, ...]] = []
        wake_ups: list[WakeUp] = []
        for effect in effects:
            match effect:
                case Write(command, key, arguments):
                    touched.append(key)
                    writes.append((command, key, *arguments))
                case WakeUp():
                    wake_ups.append(effect)
                case Ahead(Write(command, key, arguments)):
                    self._redis.command(command, key, *arguments)
                case Pointer(key):
                    writes.append(("HSET", own.notes, _POINTER_NOTE + key, ""))
                    if keys.in_one_bucket(key, own.log):
                        touched.append(key)
                        pointers.append(key)
                        writes.append(("SET", key, game_id, "PX", self._pointer_ms))
                    elif not self._point(key, game_id):
                        return False
        packed = msgspec.json.encode((pointers, writes, wake_ups))
        entry = game_id, *head, entry_id, raw, self._retention_ms
        return bool(self._redis.run(_APPEND, touched, *entry, packed))

    def await_replicas(self, game_id: str, head: Head, replicas: int) -> None:
        touched = keys.of_game(game_id).log, keys.in_bucket(keys.bucket_of(game_id), "fence")
        if not self._redis.replicated(replicas, _FENCE, touched, *head):
            raise Unavailable("the write has not reached enough replicas")

    def tail(
        self, game_id: str, head: Head, entry_id: str, snapshot_notes: tuple[str, str]
    ) -> Tail | None:
        """None if there is no such game. The notes hold a snapshot, and the log's length then."""
        reply = self._redis.run(_READ, keys.of_game(game_id), *head, entry_id, *snapshot_notes)
        if reply is None:
            return None
        start, last_hash, found, snapshot, entries = reply
        found = found if found >= 0 else None
        return Tail(Head(start, last_hash.decode()), found, snapshot, entries)

    def last_hashes(self, game_ids: Iterable[str]) -> list[str]:
        """Of games in one bucket. Empty for one that is gone."""
        logs = [keys.of_game(game_id).log for game_id in game_ids]
        return [each.decode() for each in self._redis.run(_HASHES, logs)]

    def entries(self, game_id: str, start: int, stop: int) -> list[bytes]:
        if start >= stop:
            return []
        raws: list[bytes] = self._redis.command(
            "LRANGE", keys.of_game(game_id).log, start, stop - 1
        )
        return raws

    def follow(self, pointer: str) -> str | None:
        game_id: bytes | None = self._redis.command("GET", pointer)
        return game_id.decode() if game_id else None

    def release(self, pointer: str, game_id: str) -> None:
        self._redis.run(_RELEASE, (pointer,), game_id)

    def note(self, game_id: str, name: str) -> bytes | None:
        value: bytes | None = self._redis.command("HGET", keys.of_game(game_id).notes, name)
        return value

    def add_notes(self, game_id: str, head: Head, notes: Mapping[str, Word]) -> None:
        """Only while the log holds what they were worked out from. Wakes the game's followers."""
        self._redis.run(_NOTE, keys.of_game(game_id), *head, msgspec.json.encode(notes))

    def drop_note(self, game_id: str, name: str) -> None:
        self._redis.command("HDEL", keys.of_game(game_id).notes, name)

    def remaining_ms(self, game_id: str) -> int | None:
        """How long the game is sure to be kept. None if it is gone."""
        remaining: int = self._redis.command("PTTL", keys.of_game(game_id).log)
        return {-2: None, -1: LONG_MS}.get(remaining, remaining)

    def delete(self, game_id: str) -> bool:
        """Without reading the log, so that a corrupt game can be deleted too."""
        game_keys = keys.of_game(game_id)
        # Pointers go first, while a retry can still find them, and then any that came meanwhile.
        known = self._redis.command("HKEYS", game_keys.notes)
        self._release_noted(game_id, known)
        notes = self._redis.run(_DELETE, game_keys)
        self._release_noted(game_id, set(notes or ()).difference(known))
        return bool(known) or notes is not None

    def _point(self, pointer: str, game_id: str) -> bool:
        fresh = self._redis.command("SET", pointer, game_id, "NX", "PX", self._pointer_ms)
        return bool(fresh) or self.follow(pointer) == game_id

    def _release_noted(self, game_id: str, notes: Iterable[bytes]) -> None:
        for note in map(bytes.decode, notes):
            if note.startswith(_POINTER_NOTE):
                self.release(note.removeprefix(_POINTER_NOTE), game_id)
