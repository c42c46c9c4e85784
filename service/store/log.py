"""A game's append-only log, and the pointers that lead to it."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from service.clock import now
from service.store import keys
from service.store.agenda import TURNS, WEBHOOKS
from service.store.connection import Connection, Script, Unavailable

DAY_MS = 86_400_000
LONG_MS = 90 * DAY_MS  # when to look again at a game that is kept for ever
WEBHOOK_NOTE = "webhook:"

_APPEND, _READ, _SEEK = map(Script, ("append", "read", "seek"))
_RELEASE, _DELETE, _ANSWER, _FENCE = map(Script, ("release", "delete", "answer", "fence"))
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
    # Keys in the game's bucket that are to name it for a day. They must not exist yet.
    pointers: tuple[str, ...] = ()
    # Keys in other buckets that name it already, to be removed with it.
    far_pointers: tuple[str, ...] = ()
    turn_due: int | None = None  # when the worker is to move, unless someone else does first
    webhooks: dict[str, str] = field(default_factory=dict)  # bodies by name


class Log:
    def __init__(self, redis: Connection, retention_ms: int) -> None:
        self._redis = redis
        self._retention_ms = retention_ms
        self._pointer_ms = min(DAY_MS, retention_ms or DAY_MS)

    def append(self, game_id: str, head: Head, entry_id: str, raw: bytes, extras: Extras) -> bool:
        """False if the log has moved on from `head`, or already has an entry with this id."""
        bucket = keys.bucket_of(game_id)
        agendas = keys.agenda(TURNS, bucket), keys.agenda(WEBHOOKS, bucket)
        touched = (*keys.of_game(game_id), *agendas, *extras.pointers)
        arguments = (
            *(game_id, *head, entry_id, raw, self._retention_ms),
            *(extras.turn_due or "", self._pack(game_id, extras), keys.AGENDA_CHANNEL),
        )
        return bool(self._redis.run(_APPEND, touched, *arguments))

    def await_replicas(self, game_id: str, head: Head, replicas: int) -> None:
        touched = keys.of_game(game_id)[0], keys.in_bucket(keys.bucket_of(game_id), "fence")
        if not self._redis.replicated(replicas, _FENCE, touched, *head):
            raise Unavailable("the write has not reached enough replicas")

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

    def point(self, pointer: str, game_id: str) -> bool:
        """False if it already names another game."""
        fresh = self._redis.command("SET", pointer, game_id, "NX", "PX", self._pointer_ms)
        return bool(fresh) or self.follow(pointer) == game_id

    def release(self, pointer: str, game_id: str) -> None:
        self._redis.run(_RELEASE, (pointer,), game_id)

    def note(self, game_id: str, name: str) -> bytes | None:
        value: bytes | None = self._redis.command("HGET", keys.of_game(game_id)[2], name)
        return value

    def add_note(self, game_id: str, name: str, value: bytes) -> None:
        self._redis.run(_ANSWER, keys.of_game(game_id), name, value)

    def drop_note(self, game_id: str, name: str) -> None:
        self._redis.command("HDEL", keys.of_game(game_id)[2], name)

    def remaining_ms(self, game_id: str) -> int | None:
        """How long the game is sure to be kept. None if it is gone."""
        remaining: int = self._redis.command("PTTL", keys.of_game(game_id)[0])
        return {-2: None, -1: LONG_MS}.get(remaining, remaining)

    def delete(self, game_id: str) -> bool:
        """Without reading the log, so that a corrupt game can be deleted too."""
        game_keys = keys.of_game(game_id)
        # Pointers go first, while a retry can still find them, and then any that came meanwhile.
        known = self._redis.command("HKEYS", game_keys[2])
        self._release_noted(game_id, known)
        notes = self._redis.run(_DELETE, game_keys)
        self._release_noted(game_id, set(notes or ()).difference(known))
        return bool(known) or notes is not None

    def _release_noted(self, game_id: str, notes: Iterable[bytes]) -> None:
        for note in map(bytes.decode, notes):
            if note.startswith(_POINTER_NOTE):
                self.release(note.removeprefix(_POINTER_NOTE), game_id)

    def _pack(self, game_id: str, extras: Extras) -> bytes:
        """Empty for most moves, which spares the script a parse."""
        notes = dict(extras.notes)
        notes |= {_POINTER_NOTE + key: "" for key in (*extras.pointers, *extras.far_pointers)}
        notes |= {WEBHOOK_NOTE + name: body for name, body in extras.webhooks.items()}
        if not notes:
            return b""
        # A webhook's job is named for its game, itself, and how often it has failed.
        webhooks = {f"{game_id}:{name}:0": str(now()) for name in extras.webhooks}
        packed = {"notes": notes, "webhooks": webhooks, "pointer_ttl": self._pointer_ms}
        return msgspec.json.encode(packed)
