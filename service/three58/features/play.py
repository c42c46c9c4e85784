"""Moves: a person's own, and those that the worker makes."""

from abc import abstractmethod
from dataclasses import dataclass

from three58.engine.access import Access
from three58.engine.commands import Change, Command, Sender
from three58.engine.loaded import LoadedGame
from three58.engine.tokens import fresh_secret
from three58.game.claims import claim
from three58.game.commands import Move
from three58.game.decide import decide
from three58.game.events import Event, SeatAway
from three58.game.refusal import Refusal
from three58.game.state import Game
from three58.table import attendance, offers
from three58.table.people import People


class SeatCommand(Command):
    """What a seat does at the table: a move, a claim or an offer."""

    access = Access.SEAT

    def decide(self, loaded: LoadedGame, sender: Sender) -> Change:
        game, seat = loaded.game, sender.seat
        try:
            return Change(self.events(game, seat))
        except Refusal as refusal:
            raise explained(refusal, game, seat, loaded.people) from None

    @abstractmethod
    def events(self, game: Game, seat: int) -> list[Event]: ...


@dataclass
class MakeMove(SeatCommand):
    by = None

    move: Move
    expected_version: int | None = None

    def events(self, game: Game, seat: int) -> list[Event]:
        made = decide(game, seat, self.move, fresh_secret(), self.expected_version)
        return attendance.come_back(game, seat) + made


@dataclass
class Claim(SeatCommand):
    by = None

    expected_version: int | None = None

    def events(self, game: Game, seat: int) -> list[Event]:
        made = claim(game, seat, fresh_secret(), self.expected_version)
        return attendance.come_back(game, seat) + made


@dataclass
class TakeTurn(Command):
    """A move for a bot, or for a person who is away or whose clock has run out."""

    access = Access.INTERNAL
    by = None

    move: Move
    chosen_in: Game  # the state in which the move was chosen

    def decide(self, loaded: LoadedGame, sender: Sender) -> Change:
        game, seat = loaded.game, loaded.game.deal.turn
        if not game.is_unchanged_since(self.chosen_in):
            return Change()  # whoever changed it has put the next turn in the queue
        made = decide(game, seat, self.move, fresh_secret())
        return Change(attendance.time_out(game, seat, made) if game.person_plays(seat) else made)


@dataclass
class SendAway(Command):
    """Mark the person on turn as away, since they were found not to be connected."""

    access = Access.INTERNAL
    by = "clock"

    found_in: Game  # The command does nothing if the game has changed since this state.

    def decide(self, loaded: LoadedGame, sender: Sender) -> Change:
        if (game := loaded.game) != self.found_in:
            return Change()
        return Change(offers.settled(game, [SeatAway(game.deal.turn)]))


def explained(refusal: Refusal, game: Game, seat: int, people: People) -> Refusal:
    """The refusal, with what the seat needs in order to try again, and the players' names."""
    names = [people.at(player.person).name for player in game.players]
    refusal.facts.update(version=game.version, legal_cards=game.legal_cards(seat), names=names)
    return refusal
