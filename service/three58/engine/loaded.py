"""A loaded game: its state, its people, its tokens and its place in the log."""

from collections.abc import Iterable
from typing import NamedTuple

from three58.engine.tokens import SPECTATOR, token_id
from three58.game.events import GameHeld, InviteRenewed, OfferMade, SeatBack, SeatLeft, SeatTaken
from three58.game.state import Game
from three58.store.log import codec
from three58.store.log.codec import CorruptLog, Entry, Grant
from three58.store.log.log import Head
from three58.table.people import NO_PEOPLE, People

# The rules set no limit on entries that begin with one of these or have no event, so we count them.
_REPEATABLE = (GameHeld, InviteRenewed, OfferMade, SeatBack, SeatTaken)
NEW_TOKEN = "new_token"


class DealStart(NamedTuple):
    """Where a deal begins: the log's length and the game's version after the entry that dealt."""

    length: int
    version: int


class Issued(NamedTuple):
    """A seat's token, as the audit names it."""

    version: int  # of the game, when it was issued
    seat: int
    id: str
    further: bool  # for another device, so that it ended none of the seat's others


class Moment(NamedTuple):
    entry: Entry
    game: Game  # just after that entry


class LoadedGame(NamedTuple):
    """With only an id, it stands for a game that does not exist."""

    id: str
    head: Head = Head()
    game: Game = Game()
    grants: tuple[Grant, ...] = ()  # the tokens that work now
    leavers: dict[str, str] = {}  # noqa: RUF012  `left` or `removed`, by the ended token's digest
    deal_starts: tuple[DealStart, ...] = ()
    made_empty: bool = False  # whether the operator created it with no human seated
    repeats: dict[str, int] = {}  # noqa: RUF012  how many entries of each repeatable kind it has
    updated_at: int = 0  # the time of the last entry
    issued: tuple[Issued, ...] = ()  # every token that a seat has ever had
    # Snapshots hold the fields above, and not these.
    people: People = NO_PEOPLE
    recent: tuple[Moment, ...] = ()  # the last three entries, which spare most streams a read

    @property
    def exists(self) -> bool:
        return self.head.length > 0

    def player_id(self, seat: int) -> str | None:
        """The id of the human in a seat. A bot may have a leaver's row, but not their id."""
        player = self.game.players[seat]
        return self.people.at(player.person).player_id if player.kind == "human" else None

    def after(self, entry: Entry, raw: bytes) -> "LoadedGame":
        game = entry.applied_to(self.game)
        if game.version != entry.seq:
            raise CorruptLog(f"entry {self.head.length} does not follow from the one before")
        head, starts, empty = self.head.after(raw), self.deal_starts, self.made_empty
        grants, leavers, repeats, issued = self.grants, self.leavers, self.repeats, self.issued
        left = {
            event.seat: "removed" if event.removed else "left"
            for event in entry.events
            if isinstance(event, SeatLeft)
        }
        if left or entry.grants:
            leavers = leavers | {
                old.digest: left[old.holder] for old in grants if old.holder in left
            }
            ended = [*left, *(new.holder for new in entry.grants if not new.further)]
            grants = (*(old for old in grants if old.holder not in ended), *entry.grants)
            issued += tuple(
                Issued(entry.seq, new.holder, token_id(new.digest), new.further)
                for new in entry.grants
                if new.holder != SPECTATOR
            )
        if not entry.events or isinstance(entry.events[0], _REPEATABLE):
            kind = entry.events[0].type if entry.events else NEW_TOKEN
            repeats = repeats | {kind: repeats.get(kind, 0) + 1}
        if game.deal.number != self.game.deal.number:
            starts = (*starts, DealStart(head.length, game.version))
        if head.length == 1:
            empty = entry.by != "player" and not game.people_present
        recent = (*self.recent[-2:], Moment(entry, game))
        state = head, game, grants, leavers, starts, empty, repeats, entry.at, issued
        return LoadedGame(self.id, *state, self.people, recent)

    def replaying(self, raws: Iterable[bytes]) -> "LoadedGame":
        loaded = self
        for raw in raws:
            loaded = loaded.after(codec.decode(raw), raw)
        return loaded
