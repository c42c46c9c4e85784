"""Making a game and seating its players."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from service.game.dealing import next_deal
from service.game.events import Event, GameCreated, SeatTaken
from service.game.evolve import evolve, replay
from service.game.setup import NOBODY, Player, Setup, check_deck
from service.game.state import Game


def create(setup: Setup, players: Sequence[Player], secret: str, fresh_secret: str) -> list[Event]:
    """`secret` shuffles the first deal, and `fresh_secret` the second."""
    for number, deal in enumerate(setup.script, 1):
        check_deck(deal, number)
    created = GameCreated(setup, secret)
    seated = {seat: player for seat, player in enumerate(players) if player.kind != "open"}
    return [created, *_seat(evolve(Game(), created), seated, fresh_secret)]


def _seat(game: Game, players: Mapping[int, Player], fresh_secret: str) -> list[Event]:
    """Seat the players, and deal if that fills the table."""
    events: list[Event] = [
        SeatTaken(seat, replace(player, name=player.name or f"Player {seat + 1}"))
        for seat, player in players.items()
    ]
    game = replay(game, events)
    if NOBODY not in game.players:
        events.append(next_deal(game, fresh_secret))
    return events
