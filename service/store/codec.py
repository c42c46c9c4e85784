"""The stored form of a log entry: one whole command, as JSON."""

import dataclasses
from types import GenericAlias
from typing import Any, NamedTuple, get_args

import msgspec

from service.game.events import Event
from service.logs import SafeToLog

FORMAT = 1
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
    events: list[list[Any]]
    req: str | None = None
    grants: tuple[Grant, ...] = ()


class _Versioned(msgspec.Struct):
    v: int


_CLASSES = {cls.type: cls for cls in get_args(Event)}
_FIELDS = {name: [field.name for field in dataclasses.fields(c)] for name, c in _CLASSES.items()}
_SHAPES = {
    name: GenericAlias(tuple, tuple(field.type for field in dataclasses.fields(cls)))
    for name, cls in _CLASSES.items()
}
_decode_version = msgspec.json.Decoder(_Versioned).decode
_decode_stored = msgspec.json.Decoder(_Stored).decode


def encode(entry: Entry) -> bytes:
    rows = [[e.type, *[getattr(e, name) for name in _FIELDS[e.type]]] for e in entry.events]
    stored = _Stored(FORMAT, entry.id, entry.at, entry.seq, rows, entry.request, entry.grants)
    return msgspec.json.encode(stored)


def decode(raw: bytes) -> Entry:
    try:
        if (version := _decode_version(raw).v) != FORMAT:
            raise CorruptLog(f"unknown format version {version}")
        stored = _decode_stored(raw)
        events = tuple([_event(*row) for row in stored.events])
    except (msgspec.DecodeError, TypeError, UnicodeError):
        raise CorruptLog("malformed entry") from None
    return Entry(stored.id, stored.at, stored.seq, events, stored.req, stored.grants)


def _event(name: str, *fields: object) -> Event:
    if name not in _CLASSES:
        raise CorruptLog("unknown event type")
    event: Event = _CLASSES[name](*msgspec.convert(fields, _SHAPES[name]))
    return event
