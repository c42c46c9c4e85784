"""Routes that take, fill and give up seats."""

from contextlib import nullcontext

from flask import Response

from service.api.access import Access, check_player_ids
from service.api.answers import answer_seating, answer_view, answer_write
from service.api.routing import Call, Routes
from service.api.schemas import JoinSchema
from service.tables.tokens import derive

routes = Routes()
_join = JoinSchema()


@routes("joinGame", Access.ANYONE)
def join_game(call: Call) -> Response:
    check_player_ids(call.caller, call.body)
    receipt = call.receipt()
    with nullcontext() if call.caller.operator else call.limits.guessing(call.request):
        written = call.services.lobby.join(receipt, call.body["invite_code"], _join.load(call.body))
    return answer_seating(written, receipt.secret)


@routes("fillWithBots", Access.SEAT)
def fill_with_bots(call: Call) -> Response:
    lobby, level = call.services.lobby, call.body.get("level")
    written = lobby.fill_with_bots(call.receipt(), call.game_id, call.caller, level)
    return answer_view(written, call.caller)


@routes("leaveGame", Access.SEAT)
def leave_game(call: Call) -> Response:
    written = call.services.lobby.leave(call.receipt(), call.game_id, call.caller)
    return answer_write(written, None, 204)


@routes("askForRematch", Access.SEAT)
def ask_for_rematch(call: Call) -> Response:
    entropy = call.body.get("entropy", "")
    written = call.services.lobby.rematch(call.receipt(), call.game_id, call.caller, entropy)
    return answer_seating(written, call.caller.token)


@routes("replaceSeatToken", Access.OPERATOR)
def replace_seat_token(call: Call) -> Response:
    receipt, seat = call.receipt(), call.parameters["seat"]
    written = call.services.lobby.replace_token(receipt, call.game_id, seat)
    token = derive(receipt.secret, written.entry.grants[0].nonce)
    return answer_write(written, {"seat": seat, "token": token}, 201)
