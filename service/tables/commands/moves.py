"""Moves: a person's own, and those that the worker makes."""

from dataclasses import dataclass

from service.game.commands import Move
from service.game.decide import decide
from service.game.events import Event, TurnTimedOut
from service.game.refusal import Refusal
from service.game.state import Game
from service.tables.access import Access
from service.tables.commands import Change, Command, Sender
from service.tables.table import Table
from service.tables.tokens import fresh_secret


@dataclass
class MakeMove(Command):
    access = Access.SEAT

    move: Move
    expected_version: int | None = None

    def decide(self, table: Table, sender: Sender) -> Change:
        game, seat = table.game, sender.seat
        try:
            return Change(decide(game, seat, self.move, fresh_secret(), self.expected_version))
        except Refusal as refusal:
            raise explained(refusal, game, seat) from None


@dataclass
class TakeTurn(Command):
    """For a bot, or for a person whose clock has run out."""

    access = Access.INTERNAL

    move: Move
    chosen_in: Game

    def decide(self, table: Table, sender: Sender) -> Change:
        game, seat = table.game, table.game.deal.turn
        if game != self.chosen_in:
            return Change()  # whoever changed it has put the next turn in the queue
        events: list[Event] = [TurnTimedOut(seat)] if game.players[seat].kind == "human" else []
        return Change(events + decide(game, seat, self.move, fresh_secret()))


def explained(refusal: Refusal, game: Game, seat: int) -> Refusal:
    """With what the seat needs in order to try again."""
    refusal.facts.update(version=game.version, legal_cards=game.legal_cards(seat))
    return refusal
