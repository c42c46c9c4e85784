"""A game together with its tokens and its place in the log."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from service.game.events import SeatLeft
from service.game.evolve import replay
from service.game.refusal import Refusal
from service.game.state import Game
from service.game.views import OPERATOR, PUBLIC, Viewer
from service.store import codec
from service.store.codec import CorruptLog, Entry, Grant
from service.store.log import Head
from service.tables.tokens import SPECTATOR, Caller

# A snapshot only saves time. Change this name whenever `Game` changes shape or meaning: the old
# ones are then passed over, and those games replay from their first entry until the next deal.
SNAPSHOT_NOTE = "snapshot:1"
_Snapshot = tuple[int, str, Game, tuple[Grant, ...]]
_decode_snapshot = msgspec.json.Decoder(_Snapshot).decode


class Table(NamedTuple):
    id: str
    head: Head = Head()
    game: Game = Game()
    grants: tuple[Grant, ...] = ()  # the tokens that work now
    recent: tuple[Entry, ...] = ()  # the last few entries, which is all that most followers lack

    def after(self, entry: Entry, raw: bytes) -> "Table":
        game = replay(self.game, entry.events, entry.at)
        if game.version != entry.seq:
            raise CorruptLog(f"entry {self.head.length} does not follow from the one before")
        grants = self.grants
        ended = [event.seat for event in entry.events if isinstance(event, SeatLeft)]
        if ended := ended + [new.holder for new in entry.grants]:
            grants = (*(old for old in grants if old.holder not in ended), *entry.grants)
        return Table(self.id, self.head.after(raw), game, grants, (*self.recent[-2:], entry))

    def replaying(self, raws: Iterable[bytes]) -> "Table":
        table = self
        for raw in raws:
            table = table.after(codec.decode(raw), raw)
        return table

    def viewer(self, caller: Caller) -> Viewer:
        if caller.operator:
            return OPERATOR
        for grant in self.grants:
            if grant.digest == caller.digest:
                return PUBLIC if grant.holder == SPECTATOR else Viewer(grant.holder)
        raise Refusal("unauthorized")

    def seat(self, caller: Caller) -> int:
        seat = self.viewer(caller).seat
        if seat is None:
            raise Refusal("forbidden")
        return seat

    def snapshot(self) -> str:
        return msgspec.json.encode((*self.head, self.game, self.grants)).decode()

    @classmethod
    def from_snapshot(cls, game_id: str, snapshot: bytes) -> "Table | None":
        try:
            length, mark, game, grants = _decode_snapshot(snapshot)
        except (msgspec.DecodeError, UnicodeError):
            return None
        return cls(game_id, Head(length, mark), game, grants)
