"""What changes together with an append. Subscribers return these, and the event store runs them."""

from typing import NamedTuple, TypeAlias

from service.store import keys

Word: TypeAlias = str | int


class Write(NamedTuple):
    """A Redis command on a key of the game's bucket. It runs if and only if the entry is stored."""

    command: str
    key: str
    arguments: tuple[Word, ...] = ()


class Ahead(NamedTuple):
    """A write that is made before the append, since its key may be in another bucket.

    It stays if the append then fails, so whoever reads the key checks it against the log.
    """

    write: Write


class Pointer(NamedTuple):
    """A key that is to name the game for a day. The append fails if it names another."""

    key: str


class Enlist(NamedTuple):
    """Add the game to the end of a sorted set of its bucket, after all that a reader has seen."""

    key: str


class WakeUp(NamedTuple):
    channel: str
    message: str


Effect: TypeAlias = Write | Ahead | Pointer | Enlist | WakeUp


def note(game_id: str, name: str, value: str) -> Write:
    """A value that is kept beside the log, and goes with it."""
    return Write("HSET", keys.of_game(game_id).notes, (name, value))
