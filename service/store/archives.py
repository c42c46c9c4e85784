"""A packed game: its entries and notes, compressed into notes of their own."""

import hashlib
import lzma
from functools import lru_cache
from typing import NamedTuple

import msgspec

from service.store import codec, keys
from service.store.redis.connection import Connection, Unavailable

PACKED = "packed"  # the note that names the archive: "OFFSET PIECES DIGEST"
# Just under a size that Redis's allocator has. One long value would be rounded up by a quarter.
_PIECE_BYTES = 2_040
_FILTERS = [{"id": lzma.FILTER_LZMA2, "dict_size": 2**20, "lc": 4, "pb": 0}]


class Archive(NamedTuple):
    entries: list[bytes]
    notes: dict[str, str]

    def index_of(self, entry_id: str) -> int | None:
        wanted = entry_id.encode()
        likely = (index for index, raw in enumerate(self.entries) if wanted in raw)
        return next((i for i in likely if codec.decode(self.entries[i]).id == entry_id), None)

    def as_notes(self) -> dict[str, bytes]:
        """The format is xz, of a line of JSON for the notes and then a line for each entry."""
        text = b"\n".join([msgspec.json.encode(self.notes), *self.entries])
        data = lzma.compress(text, filters=_FILTERS)
        pieces = [data[at : at + _PIECE_BYTES] for at in range(0, len(data), _PIECE_BYTES)]
        name = f"{len(self.entries) - 1} {len(pieces)} {_digest(data)}".encode()
        return {PACKED: name} | {f"{PACKED}:{number}": each for number, each in enumerate(pieces)}


class Reader:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis
        self.read = lru_cache(maxsize=16)(self._read)  # one request may read a game many times

    def _read(self, game_id: str, name: bytes) -> Archive:
        _, count, digest = name.decode().split()
        names = [f"{PACKED}:{number}" for number in range(int(count))]
        name_now, *pieces = self._redis.command(
            "HMGET", keys.of_game(game_id).notes, PACKED, *names
        )
        if name_now != name:
            raise Unavailable("the game was packed again while it was being read")
        data = b"".join(piece or b"" for piece in pieces)
        if _digest(data) != digest:
            raise codec.CorruptLog("damaged archive")
        notes, *entries = lzma.decompress(data).split(b"\n")
        return Archive(entries, msgspec.json.decode(notes))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
