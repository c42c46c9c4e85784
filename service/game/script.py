"""The moves of a scripted or recorded deal, as the commands of a live game."""

from collections.abc import Iterator
from itertools import groupby

from service.game.commands import Discard, Gift, Give, Move, NameNoTrump, NameTrump, PlayCard
from service.game.decide import decide
from service.game.events import Event
from service.game.evolve import replay
from service.game.setup import ScriptedDeal
from service.game.state import Game


def moves_of(deal: ScriptedDeal) -> Iterator[tuple[int | None, Move]]:
    """Each with its seat, which only a gift names: any other is by whoever is on turn."""
    for seat, transfers in groupby(deal.exchanges, lambda transfer: transfer.from_seat):
        yield seat, Give(tuple(Gift(each.to_seat, each.given) for each in transfers))
    if deal.trump:
        yield None, NameTrump(deal.trump)
    if deal.no_trump:
        yield None, NameNoTrump()
    if deal.discards:
        yield None, Discard(deal.discards)
    for card in deal.plays:
        yield None, PlayCard(card)


def play_script(game: Game, fresh_secret: str) -> list[Event]:
    """Bring a game that has just been dealt up to where its script stops."""
    events: list[Event] = []
    for deal in game.setup.script:
        for _, move in moves_of(deal):
            made = decide(game, game.deal.turn, move, fresh_secret)
            game = replay(game, made)
            events += made
    return events
