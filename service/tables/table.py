"""A game together with its tokens and its place in the log."""

from collections.abc import Iterable
from typing import NamedTuple

from service.game.events import SeatLeft
from service.game.evolve import replay
from service.game.state import Game
from service.store import codec
from service.store.codec import CorruptLog, Entry, Grant
from service.store.event_store import Head


class DealStart(NamedTuple):
    """An entry that dealt: the log's length with it, and the game's version after it."""

    length: int
    version: int


class Moment(NamedTuple):
    entry: Entry
    game: Game  # just after it


class Table(NamedTuple):
    id: str
    head: Head = Head()
    game: Game = Game()
    grants: tuple[Grant, ...] = ()  # the tokens that work now
    deal_starts: tuple[DealStart, ...] = ()
    made_empty: bool = False  # with no human seat
    recent: tuple[Moment, ...] = ()  # the last few, which is all that most followers lack

    def after(self, entry: Entry, raw: bytes) -> "Table":
        game = replay(self.game, entry.events, entry.at)
        if game.version != entry.seq:
            raise CorruptLog(f"entry {self.head.length} does not follow from the one before")
        head, grants, starts = self.head.after(raw), self.grants, self.deal_starts
        ended = [event.seat for event in entry.events if isinstance(event, SeatLeft)]
        if ended := ended + [new.holder for new in entry.grants]:
            grants = (*(old for old in grants if old.holder not in ended), *entry.grants)
        if game.deal.number != self.game.deal.number:
            starts = (*starts, DealStart(head.length, game.version))
        recent = (*self.recent[-2:], Moment(entry, game))
        empty = (
            self.made_empty if self.head.length else all(p.kind != "human" for p in game.players)
        )
        return Table(self.id, head, game, grants, starts, empty, recent)

    def replaying(self, raws: Iterable[bytes]) -> "Table":
        table = self
        for raw in raws:
            table = table.after(codec.decode(raw), raw)
        return table
