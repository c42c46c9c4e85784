"""The moves that a seat can make."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from service.game.cards import Card, Cards, Suit


class Gift(NamedTuple):
    to_seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Give:
    gifts: tuple[Gift, ...]


@dataclass(frozen=True, slots=True)
class NameTrump:
    suit: Suit


@dataclass(frozen=True, slots=True)
class NameNoTrump:
    pass


@dataclass(frozen=True, slots=True)
class Discard:
    cards: Cards


@dataclass(frozen=True, slots=True)
class PlayCard:
    card: Card


Move: TypeAlias = Give | NameTrump | Discard | PlayCard | NameNoTrump
