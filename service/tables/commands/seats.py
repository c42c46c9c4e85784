"""Taking, filling and giving up seats."""

from dataclasses import dataclass

from service.game import absence, seating
from service.game.events import InviteRenewed
from service.game.refusal import Refusal
from service.game.setup import Player
from service.game.state import Game
from service.store import keys
from service.tables import invites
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
        game = table.game
        if invites.pointer(self.invite_code) != invites.pointer(game.setup.invite_code or ""):
            raise Refusal("invite_not_found")  # it was replaced just now
        if game.setup.managed:
            self._check_managed(game, sender)
        seat = seating.open_seats(game)[0]
        player = Player(name=self.name, player_id=self.player_id, entropy=self.entropy)
        events = seating.sit(game, seat, player, fresh_secret())
        return Change(events, (grant(seat, sender.secret),))

    def _check_managed(self, game: Game, sender: Sender) -> None:
        if not sender.viewer.operator:
            raise Refusal("unauthorized", "managed")
        if not self.player_id:
            raise Refusal("invalid_game", "no_player_id")
        if any(player.player_id == self.player_id for player in game.players):
            raise Refusal("already_seated")


@dataclass
class FillWithBots(Command):
    access = Access.SEAT_OR_OPERATOR

    level: str | None = None

    def decide(self, table: Table, sender: Sender) -> Change:
        sender.check_host(table)
        return Change(seating.fill_with_bots(table.game, self.level, fresh_secret()))


class Leave(Command):
    access = Access.SEAT
    ends_token = True

    def decide(self, table: Table, sender: Sender) -> Change:
        return leave(table, sender.seat)


@dataclass
class RemovePlayer(Command):
    access = Access.OPERATOR

    seat: int

    def decide(self, table: Table, sender: Sender) -> Change:
        _check_human(table.game, self.seat)
        return leave(table, self.seat)


class ComeBack(Command):
    access = Access.SEAT

    def decide(self, table: Table, sender: Sender) -> Change:
        return Change(absence.come_back(table.game, sender.seat))


class RenewInvite(Command):
    access = Access.SEAT_OR_OPERATOR

    def decide(self, table: Table, sender: Sender) -> Change:
        sender.check_host(table)
        if table.game.result:
            raise Refusal("game_over")
        seating.open_seats(table.game)
        if not table.game.setup.invite_code:
            raise Refusal("table_full", "reserved")
        return Change([InviteRenewed(invites.new_code(keys.bucket_of(table.id)))])


@dataclass
class ReplaceToken(Command):
    access = Access.OPERATOR

    seat: int

    def decide(self, table: Table, sender: Sender) -> Change:
        _check_human(table.game, self.seat)
        return Change((), (grant(self.seat, sender.secret),))


def leave(table: Table, seat: int) -> Change:
    return Change(seating.leave(table.game, seat, table.made_empty or table.game.setup.managed))


def _check_human(game: Game, seat: int) -> None:
    if game.players[seat].kind != "human":
        raise Refusal("seat_not_human", seat=seat)
