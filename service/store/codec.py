"""The stored form of a log entry: one whole command, as JSON."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from types import GenericAlias
from typing import Any, NamedTuple, get_args

import msgspec

from service.game.events import Event
from service.logs import SafeToLog
from service.store.upcasters import STEPS, AddField, Row, Step

FORMAT = 1 + len(STEPS)
ID_LENGTH = 12


class CorruptLog(SafeToLog):
    """A log that this release cannot read. The message never quotes it: it holds hidden cards."""


class Grant(NamedTuple):
    """A token that was issued. It can be derived again from `nonce`, but only by its requester."""

    holder: int
    digest: str
    nonce: str


class Entry(NamedTuple):
    id: str
    at: int
    seq: int  # the game's version after this entry
    events: tuple[Event, ...]
    request: str | None = None  # a digest of what was asked, if it had an idempotency key
    grants: tuple[Grant, ...] = ()


class _Stored(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    v: int
    id: str
    at: int
    seq: int
    events: list[Row]
    req: str | None = None
    grants: tuple[Grant, ...] = ()


class _Versioned(msgspec.Struct):
    v: int


_decode_version = msgspec.json.Decoder(_Versioned).decode
_decode_stored = msgspec.json.Decoder(_Stored).decode


class Codec:
    def __init__(self, classes: Iterable[Any], steps: Sequence[Step]) -> None:
        self._steps = steps
        self._classes = {cls.type: cls for cls in classes}
        fields = {name: dataclasses.fields(cls) for name, cls in self._classes.items()}
        self._names = {name: [field.name for field in each] for name, each in fields.items()}
        types = {name: tuple(field.type for field in each) for name, each in fields.items()}
        self._shapes = {name: GenericAlias(tuple, each) for name, each in types.items()}
        self._nested = {name for name in types if any(map(dataclasses.is_dataclass, types[name]))}
        self._grown = {added.event_type for step in steps for added in step}

    def encode(self, entry: Entry) -> bytes:
        rows = [[e.type, *[getattr(e, name) for name in self._names[e.type]]] for e in entry.events]
        version = 1
        if any(row[0] in self._grown for row in rows):
            rows = _plain(rows)
            version = self._downcast(rows)
        stored = _Stored(version, entry.id, entry.at, entry.seq, rows, entry.request, entry.grants)
        return msgspec.json.encode(stored)

    def decode(self, raw: bytes) -> Entry:
        try:
            if not 1 <= (version := _decode_version(raw).v) <= 1 + len(self._steps):
                raise CorruptLog(f"unknown format version {version}")
            stored = _decode_stored(raw)
            events = tuple([self._event(row, version) for row in stored.events])
        except (msgspec.DecodeError, AttributeError, LookupError, TypeError, UnicodeError):
            raise CorruptLog("malformed entry") from None
        return Entry(stored.id, stored.at, stored.seq, events, stored.req, stored.grants)

    def _event(self, row: Row, version: int) -> Event:
        name = row[0]
        if name not in self._classes:
            raise CorruptLog("unknown event type")
        if name in self._grown:
            for step in self._steps[version - 1 :]:
                for added, _ in _applying(step, [row]):
                    added.upcast(row)
        fields = msgspec.convert(row[1:], self._shapes[name])
        # msgspec passes over an unknown field of a dataclass, such as a newer release's rule.
        if name in self._nested and _plain(fields) != row[1:]:
            raise CorruptLog("unknown or missing field")
        event: Event = self._classes[name](*fields)
        return event

    def _downcast(self, rows: list[Row]) -> int:
        """Take the rows back to the oldest version that loses nothing, and return that."""
        for version in range(1 + len(self._steps), 1, -1):
            applying = list(_applying(self._steps[version - 2], rows))
            if not all(added.is_implied(row) for added, row in applying):
                return version
            for added, row in reversed(applying):
                added.downcast(row)
        return 1


def _applying(step: Step, rows: list[Row]) -> Iterator[tuple[AddField, Row]]:
    return ((added, row) for added in step for row in rows if row[0] == added.event_type)


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


_current = Codec(get_args(Event), STEPS)
encode, decode = _current.encode, _current.decode
