"""The webhooks that a log entry gives rise to. They are cut from the operator's view."""

from collections.abc import Iterator, Sequence

from service.game.events import (
    DealScored,
    Event,
    RematchOffered,
    SeatAway,
    SeatLeft,
    SeatTaken,
    TurnTimedOut,
)
from service.game.state import Game
from service.game.views import OPERATOR, Json, game_view, present, timestamp
from service.json_output import encode
from service.store import jobs
from service.store.codec import Entry
from service.store.effects import Effect, note
from service.store.event_store import WEBHOOK_NOTE
from service.tables.table import Table


def queue_webhooks(
    wanted: Sequence[str], before: Table, entry: Entry, after: Table
) -> Iterator[Effect]:
    arising = _webhooks(after.id, before.game, entry.events, after.game)
    for number, (kind, data) in enumerate(arising):
        if kind in wanted:
            name = f"{after.head.last_hash[:12]}_{number}"  # which no other entry gives
            body = {"type": kind, "timestamp": timestamp(entry.at), "data": data}
            yield note(after.id, WEBHOOK_NOTE + name, encode(body).decode())
            # The job is named for its game, itself, and how often it has failed.
            yield from jobs.scheduling(jobs.WEBHOOKS, f"{after.id}:{name}:0", entry.at)


def _webhooks(
    game_id: str, before: Game, events: Sequence[Event], after: Game
) -> Iterator[tuple[str, Json]]:
    view = game_view(game_id, after, OPERATOR)
    about = {"game_id": game_id, "version": after.version, "scripted": view["scripted"]}
    about |= present(reference=after.setup.reference)

    def person(seat: int) -> Json:
        return about | present(seat=seat, player_id=before.players[seat].player_id)

    if after.deal.number and not before.deal.number:
        yield "game.started", about | {"seats": view["seats"]}
    for event in events:
        match event:
            case DealScored(deal):
                yield "deal.scored", about | view["score_sheet"][deal - 1]
            case SeatTaken(seat) if not after.attendance[seat].left:
                yield "seat.taken", about | view["seats"][seat]
            case SeatLeft(seat):
                yield "seat.left", person(seat)
            case SeatAway(seat):
                yield "seat.away", person(seat)
            case TurnTimedOut(seat):
                yield "turn.timed_out", person(seat)
            case RematchOffered(seat, rematch_id):
                yield "rematch.offered", person(seat) | {"rematch_id": rematch_id}
    if after.result and not before.result:
        yield "game.finished", about | view["result"] | {"seats": view["seats"]}

    new_turn = (after.last_move, after.deal.number) != (before.last_move, before.deal.number)
    if new_turn and after.turn is not None and after.plays_itself(after.turn):
        turn = present(
            seat=after.turn,
            player_id=view["seats"][after.turn].get("player_id"),
            deal=view["deal"],
            phase=view["phase"],
            deadline=view.get("deadline"),
        )
        yield "turn.started", about | turn
