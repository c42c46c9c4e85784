"""Taking, filling and giving up seats."""

from dataclasses import dataclass

from service.game import seating
from service.game.refusal import Refusal
from service.game.setup import Player
from service.tables.access import Access
from service.tables.commands import Change, Command, Sender
from service.tables.table import Table
from service.tables.tokens import fresh_secret, grant


@dataclass
class Join(Command):
    access = Access.ANYONE
    if_missing = "invite_not_found"

    invite_code: str
    name: str | None = None
    entropy: str = ""
    player_id: str | None = None

    @property
    def operator_field(self) -> str | None:
        return "player_id" if self.player_id else None

    def decide(self, table: Table, sender: Sender) -> Change:
        seat = seating.open_seats(table.game)[0]
        player = Player(name=self.name, player_id=self.player_id, entropy=self.entropy)
        events = seating.sit(table.game, seat, player, fresh_secret())
        return Change(events, (grant(seat, sender.secret),))


@dataclass
class FillWithBots(Command):
    access = Access.SEAT

    level: str | None = None

    def decide(self, table: Table, sender: Sender) -> Change:
        return Change(seating.fill_with_bots(table.game, self.level, fresh_secret()))


class Leave(Command):
    access = Access.SEAT
    ends_token = True

    def decide(self, table: Table, sender: Sender) -> Change:
        return Change(seating.leave(table.game, sender.seat))


@dataclass
class ReplaceToken(Command):
    access = Access.OPERATOR

    seat: int

    def decide(self, table: Table, sender: Sender) -> Change:
        if table.game.players[self.seat].kind != "human":
            raise Refusal("seat_not_human", seat=self.seat)
        return Change((), (grant(self.seat, sender.secret),))
