"""Moving for a bot, or for a human whose clock has run out."""

import random

from service import bots
from service.clock import now
from service.game.decide import decide
from service.game.events import Event, TurnTimedOut
from service.game.views import knowledge
from service.store.agenda import Job
from service.tables.services import Services
from service.tables.tokens import fresh_secret, one_off_receipt
from service.tables.writer import Change

STAND_IN_LEVEL = "medium"


def take_turn(services: Services, job: Job) -> None:
    """Every append puts the next turn on the agenda, so losing a race leaves nothing to do."""
    table = services.reader.search(job.game_id, "")[0]
    game, seat = table.game, table.game.turn
    due = services.writer.turn_due(game)
    if seat is None or due is None or due > now():
        services.agenda.settle(job, due)
        return
    player = game.players[seat]
    move = bots.choose(player.level or STAND_IN_LEVEL, knowledge(game, seat), random.Random())
    events: list[Event] = [TurnTimedOut(seat)] if player.kind == "human" else []
    events += decide(game, seat, move, fresh_secret())
    services.writer.append(table, one_off_receipt(), Change(events))
