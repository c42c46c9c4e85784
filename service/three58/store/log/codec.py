"""The stored form of a log entry: one whole command, as JSON.

`v` is the lowest format that can read it, and comes first, where `append.lua` looks for it. `id` is
a digest of the token and the idempotency key, or random. `at` is in milliseconds since 1970. `req`
is a digest of the path and body, which tells a retry from a reused key. Each event is its type and
then its fields in order, since leaving out their names saves about a sixth of a game's memory.
"""

import dataclasses
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from types import GenericAlias
from typing import Any, NamedTuple, get_args

import msgspec

from three58.game.events import Event
from three58.game.evolve import replay
from three58.game.formats import BASE_FORMAT, FORMAT
from three58.game.state import Game
from three58.logs import SafeToLog
from three58.store.log.upcasters import STEPS, Row, Step
from three58.store.redis.connection import Unavailable

ID_LENGTH = 12


class CorruptLog(SafeToLog):
    """A log that is damaged. The message never quotes it, since it holds hidden cards."""


class NewerFormat(Unavailable):
    """A later release has written to the game, so only a process of that release can serve it."""

    def __init__(self) -> None:
        super().__init__("a game is stored in a newer format: upgrade this process")


class Grant(NamedTuple):
    """A token that was issued. It can be derived again from `nonce`, but only by its requester."""

    holder: int
    digest: str
    nonce: str
    further: bool = False  # for another device, so that it ends none of the holder's others


class Entry(NamedTuple):
    id: str
    at: int
    seq: int  # the game's version after this entry
    events: tuple[Event, ...]
    request: str | None = None  # a digest of what was asked, if it had an idempotency key
    grants: tuple[Grant, ...] = ()
    by: str | None = None  # who asked for it. A move has nothing here, or the id of its token
    # How far past the turn's own time it came, where that matters. It is stored because an outage
    # gives time back, and is no event.
    overtime: int | None = None

    def applied_to(self, game: Game) -> Game:
        if self.overtime is not None:
            game = game._replace(clock=game.clock.charge(game.deal.turn, self.at, self.overtime))
        return replay(game, self.events, self.at)


class _Stored(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    v: int
    id: str
    at: int
    seq: int
    events: list[Row]
    req: str | None = None
    grants: tuple[Grant, ...] = ()
    by: str | None = None
    overtime: int | None = None


class _Versioned(msgspec.Struct):
    v: int


_decode_version = msgspec.json.Decoder(_Versioned).decode
_decode_stored = msgspec.json.Decoder(_Stored).decode


class Codec:
    def __init__(self, classes: Iterable[Any], steps: Mapping[int, Step], newest: int) -> None:
        """`steps` has the upcasters that lead to each format. Any after `newest` is unknown."""
        self._steps = steps
        self._newest = newest
        self._classes = {cls.type: cls for cls in classes}
        self._formats = {name: self._lowest_format(cls) for name, cls in self._classes.items()}
        self._shapes: dict[tuple[str, int], Any] = {}  # by the event's type and its row's length
        self._nested = set()
        self._flat: dict[str, list[str]] = {}  # the fields of events that have nothing to leave out
        for name, cls in self._classes.items():
            types = tuple(field.type for field in _fields(cls))
            always = sum("since" not in field.metadata for field in _fields(cls))
            for count in range(always, len(types) + 1):
                self._shapes[name, 1 + count] = GenericAlias(tuple, types[:count])
            if any(map(dataclasses.is_dataclass, types)):
                self._nested.add(name)
            elif always == len(types):
                self._flat[name] = [field.name for field in _fields(cls)]

    def encode(self, entry: Entry) -> bytes:
        needed = {BASE_FORMAT}
        rows = [self._row(event, needed) for event in entry.events]
        about = entry.request, entry.grants, entry.by, entry.overtime
        stored = _Stored(max(needed), entry.id, entry.at, entry.seq, rows, *about)
        return msgspec.json.encode(stored)

    def decode(self, raw: bytes) -> Entry:
        try:
            if (version := _decode_version(raw).v) > self._newest:
                raise NewerFormat
            if version < 1:
                raise CorruptLog(f"unknown format version {version}")
            stored = _decode_stored(raw)
            events = tuple([self._event(row, version) for row in stored.events])
        except (msgspec.DecodeError, AttributeError, LookupError, TypeError, UnicodeError):
            raise CorruptLog("malformed entry") from None
        return Entry(
            stored.id,
            stored.at,
            stored.seq,
            events,
            stored.req,
            stored.grants,
            stored.by,
            stored.overtime,
        )

    def _lowest_format(self, cls: Any) -> int:
        """An event that an upcaster changes is stamped past it, or it would be changed twice."""
        upcast = [n for n, step in self._steps.items() for c in step if c.event_type == cls.type]
        return max([getattr(cls, "since", BASE_FORMAT), *upcast])

    def _row(self, event: Event, needed: set[int]) -> Row:
        """The event as it is stored. The formats that it needs are added to `needed`."""
        needed.add(self._formats[event.type])
        if (names := self._flat.get(event.type)) is not None:  # as for nearly every move
            return [event.type, *[getattr(event, name) for name in names]]
        kept, fields = _kept(event, needed), list(_fields(type(event)))
        while fields and fields[-1].name not in kept:  # only the end of a row can be left out
            fields.pop()
        return [event.type, *[kept.get(field.name, field.default) for field in fields]]

    def _event(self, row: Row, version: int) -> Event:
        for leads_to, step in self._steps.items():
            for change in step if leads_to > version else ():
                if change.event_type == row[0]:
                    change.upcast(row)
        if (name := row[0]) not in self._classes:
            raise CorruptLog("unknown event type")
        event: Event = self._classes[name](*msgspec.convert(row[1:], self._shapes[name, len(row)]))
        # msgspec passes over an unknown field of a dataclass, which would lose it unseen.
        if name in self._nested and _plain(self._row(event, set())) != row:
            raise CorruptLog("unknown or missing field")
        return event


_fields: Callable[[type], tuple[dataclasses.Field[Any], ...]] = cache(dataclasses.fields)


def _kept(value: Any, needed: set[int]) -> dict[str, Any]:
    """A dataclass's fields at every depth, leaving out the later ones that have their defaults."""
    kept = {}
    for field in _fields(type(value)):
        item = getattr(value, field.name)
        if "since" in field.metadata:
            if item == field.default:
                continue
            needed.add(field.metadata["since"])
        if later_values := field.metadata.get("values_since"):
            needed.add(later_values.get(item, BASE_FORMAT))
        if dataclasses.is_dataclass(item):
            item = _kept(item, needed)
        elif item and isinstance(item, tuple) and dataclasses.is_dataclass(item[0]):
            item = [_kept(each, needed) for each in item]
        kept[field.name] = item
    return kept


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


_current = Codec(get_args(Event), STEPS, FORMAT)
encode, decode = _current.encode, _current.decode
