"""Making a game, and ending it early."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from service.game import seating
from service.game.record import Record
from service.game.referee import resume
from service.game.refusal import Refusal
from service.game.rules import Rules
from service.game.setup import NOBODY, Player, ScriptedDeal, Setup
from service.store import keys
from service.tables import invites
from service.tables.access import Access
from service.tables.commands import Change, Command, Sender
from service.tables.idempotency import Receipt
from service.tables.table import Table
from service.tables.tokens import SPECTATOR, fresh_secret, grant

_SETTINGS = (
    "turn_seconds",
    "hints",
    "away_seconds",
    "away_after_timeouts",
    "managed",
    "reference",
    "bot_seed",
)


def new_game_id(receipt: Receipt) -> str:
    """In the bucket of the key's claim, so that one script writes both."""
    return keys.new_game_id(keys.bucket_for(receipt.id))


@dataclass
class CreateGame(Command):
    access = Access.KEY_IF_ANY
    if_missing = None

    seats: Sequence[Player] = (Player(),) * 3
    rules: Rules | None = None
    scripted_deals: tuple[ScriptedDeal, ...] = ()
    record: Record | None = None
    turn_seconds: int | None = None
    hints: bool = False
    away_seconds: int | None = None
    away_after_timeouts: int | None = None
    managed: bool = False
    reference: str | None = None
    bot_seed: int | None = None

    @property
    def operator_field(self) -> str | None:
        named = any(player.player_id for player in self.seats)
        asked = {"player_id": named, "managed": self.managed, "reference": self.reference}
        return next(filter(asked.get, asked), None)

    def decide(self, table: Table, sender: Sender) -> Change:
        setup, players = self.set_up()
        if NOBODY in players:
            setup = replace(setup, invite_code=invites.new_code(keys.bucket_of(table.id)))
        humans = [seat for seat, player in enumerate(players) if player.kind == "human"]
        return Change(
            seating.create(setup, players, fresh_secret(), fresh_secret()),
            tuple(grant(holder, sender.secret) for holder in (*humans, SPECTATOR)),
        )

    def set_up(self) -> tuple[Setup, Sequence[Player]]:
        script, players = self.scripted_deals, self.seats
        if self.record is None:
            setup = Setup(self.rules or Rules(), scripted=bool(script), script=script)
        elif script or self.rules:
            raise Refusal("invalid_game", "beside_record")
        else:
            setup, players = resume(self.record, players)
        return replace(setup, **{name: getattr(self, name) for name in _SETTINGS}), players


class Abort(Command):
    access = Access.OPERATOR

    def decide(self, table: Table, sender: Sender) -> Change:
        return Change(seating.abort(table.game))
