"""Routes that take, fill and give up seats."""

from flask import Response

from service.api.responses import answer_game, answer_seating, answer_write
from service.api.routing import Call, Routes
from service.api.validation import schemas
from service.tables import invites
from service.tables.access import Access
from service.tables.commands.rematch import AskForRematch
from service.tables.commands.seats import FillWithBots, Leave, ReplaceToken
from service.tables.handler import Result
from service.tables.tokens import derive

routes = Routes()
_join = schemas.JoinSchema()


@routes("joinGame", Access.ANYONE)
def join_game(call: Call) -> Response:
    join = _join.load(call.body)
    pointer = invites.pointer(join.invite_code)
    game_id = (pointer and call.services.events.follow(pointer)) or ""
    if not call.caller.operator:
        call.limits.admit_code(call.request, right=bool(game_id))
    result = call.send(join, game_id)
    return answer_seating(result, call.receipt.secret)


@routes.command("fillWithBots", schemas.FillWithBotsSchema())
def filled_with_bots(call: Call, command: FillWithBots, result: Result) -> Response:
    return answer_game(result)


@routes.command("leaveGame", schemas.LeaveSchema())
def left(call: Call, command: Leave, result: Result) -> Response:
    return answer_write(result, None, 204)


@routes.command("askForRematch", schemas.RematchSchema())
def asked_for_rematch(call: Call, command: AskForRematch, result: Result) -> Response:
    new = command.carry_out(call.services.handler, result, call.caller, call.receipt)
    return answer_seating(new, call.caller.token)


@routes("replaceSeatToken", Access.OPERATOR)
def replace_seat_token(call: Call) -> Response:
    seat = call.parameters["seat"]
    result = call.send(ReplaceToken(seat))
    token = derive(call.receipt.secret, result.grants[0].nonce)
    return answer_write(result, {"seat": seat, "token": token}, 201)
