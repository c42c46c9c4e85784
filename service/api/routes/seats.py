"""Routes that take, fill and give up seats."""

from flask import Response

from service.api.responses import answer, answer_game, answer_seating, answer_write
from service.api.routing import Call, Routes
from service.api.validation import schemas
from service.game.refusal import Refusal
from service.tables import invites
from service.tables.access import Access, seat_of
from service.tables.commands import Command
from service.tables.commands.rematch import AskForRematch
from service.tables.commands.seats import Leave, RemovePlayer, RenewInvite, ReplaceToken
from service.tables.handler import Result
from service.tables.tokens import derive

routes = Routes()
_join, _lookup = schemas.JoinSchema(), schemas.InviteLookupSchema()


@routes("joinGame", Access.ANYONE)
def join_game(call: Call) -> Response:
    join = _join.load(call.body)
    result = call.send(join, _invited_to(call, join.invite_code))
    if not call.caller.operator:
        call.services.presence.see(result.game_id, result.grants[0].holder)
    return answer_seating(call.services.presenter, result, call.receipt.secret)


@routes("lookUpInvite", Access.ANYONE)
def look_up_invite(call: Call) -> Response:
    table = call.services.queries.search(_invited_to(call, _lookup.load(call.body)))[0]
    if not table.head.length:
        raise Refusal("invite_not_found")
    game = table.game
    return answer({"game_id": table.id, "phase": game.phase, "managed": game.setup.managed})


def _invited_to(call: Call, code: str) -> str:
    """The game's id, or "" for a wrong code."""
    game_id = invites.game_of(call.services.events, code) or ""
    if not call.caller.operator:
        call.limits.admit_code(call.request, right=bool(game_id))
    return game_id


@routes.command("fillWithBots", schemas.FillWithBotsSchema())
@routes.command("comeBack", schemas.ComeBackSchema())
def seats_changed(call: Call, command: Command, result: Result) -> Response:
    return answer_game(call.services.presenter, result)


@routes.command("leaveGame", schemas.LeaveSchema())
def left(call: Call, command: Leave, result: Result) -> Response:
    return answer_write(result, None, 204)


@routes.command("askForRematch", schemas.RematchSchema())
def asked_for_rematch(call: Call, command: AskForRematch, result: Result) -> Response:
    new = command.carry_out(call.services.handler, result, call.caller, call.receipt)
    call.services.presence.see(new.game_id, new.grants[0].holder)
    return answer_seating(call.services.presenter, new, call.caller.token)


@routes("getRematchSeat", Access.SEAT)
def get_rematch_seat(call: Call) -> Response:
    if not (rematch_id := call.table.game.rematch_id):
        return answer({"state": "none"})
    new = call.services.queries.search(rematch_id)[0]
    if not new.head.length or new.game.result:
        return answer({"state": "off"})
    kind = new.game.players[seat_of(call.viewer)].kind
    return answer({"state": {"open": "kept", "human": "seated", "bot": "taken"}[kind]})


@routes("replaceSeatToken", Access.OPERATOR)
def replace_seat_token(call: Call) -> Response:
    seat = call.parameters["seat"]
    result = call.send(ReplaceToken(seat))
    token = derive(call.receipt.secret, result.grants[0].nonce)
    return answer_write(result, {"seat": seat, "token": token}, 201)


@routes("removePlayer", Access.OPERATOR)
def remove_player(call: Call) -> Response:
    return answer_write(call.send(RemovePlayer(call.parameters["seat"])), None, 204)


@routes.command("renewInvite", schemas.RenewInviteSchema())
def renewed_invite(call: Call, command: RenewInvite, result: Result) -> Response:
    return answer_write(result, {"invite_code": result.game.setup.invite_code}, 201)


@routes("getPresence", Access.VIEWER)
def get_presence(call: Call) -> Response:
    now, until = call.services.clock.now(), call.services.presence.connected_until(call.game_id)
    connected = (
        until[seat] > now if player.kind == "human" else player.kind == "bot"
        for seat, player in enumerate(call.table.game.players)
    )
    return answer({"seats": [{"seat": s, "connected": c} for s, c in enumerate(connected)]})
