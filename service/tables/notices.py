"""The webhooks that a log entry gives rise to. They are cut from the operator's view."""

from collections.abc import Iterator, Sequence

import msgspec

from service.game.events import DealScored, Event
from service.game.state import Game
from service.game.views import OPERATOR, Json, game_view, present, timestamp
from service.store.codec import Entry
from service.tables.table import Table


def webhooks_for(
    before: Table, entry: Entry, after: Table, wanted: Sequence[str]
) -> dict[str, str]:
    """Their bodies, by names that no other entry gives."""
    arising = enumerate(_notices(after.id, before.game, entry.events, after.game))
    return {
        f"{after.head.mark[:12]}_{number}": msgspec.json.encode(
            {"type": kind, "timestamp": timestamp(entry.at), "data": data}
        ).decode()
        for number, (kind, data) in arising
        if kind in wanted
    }


def _notices(
    game_id: str, before: Game, events: Sequence[Event], after: Game
) -> Iterator[tuple[str, Json]]:
    view = game_view(game_id, after, OPERATOR)
    about = {"game_id": game_id, "version": after.version, "scripted": view["scripted"]}
    if after.deal.number and not before.deal.number:
        yield "game.started", about | {"seats": view["seats"]}
    for event in events:
        if isinstance(event, DealScored):
            yield "deal.scored", about | view["score_sheet"][event.deal - 1]
    if after.result and not before.result:
        yield "game.finished", about | view["result"] | {"seats": view["seats"]}

    new_turn = (after.last_move, after.deal.number) != (before.last_move, before.deal.number)
    if new_turn and after.turn is not None and view["seats"][after.turn]["kind"] == "human":
        turn = present(
            seat=after.turn,
            player_id=view["seats"][after.turn].get("player_id"),
            deal=view["deal"],
            phase=view["phase"],
            deadline=view.get("deadline"),
        )
        yield "turn.started", about | turn
