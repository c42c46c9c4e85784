"""Routes that take, fill and give up seats."""

from collections.abc import Mapping
from contextlib import nullcontext
from functools import partial
from typing import Any

from flask import Response

from three58 import effort
from three58.api.costs import Cost
from three58.api.limits import PER_TOKEN
from three58.api.responses import answer, answer_game, answer_seating, answer_write
from three58.api.routing import UNLIMITED, Call, Routes
from three58.api.validation import schemas
from three58.engine.access import Access, seat_of
from three58.engine.handler import Result
from three58.engine.loaded import LoadedGame
from three58.engine.tokens import token_from
from three58.features import handover, invites, rematch
from three58.features.invites import RenewInvite
from three58.features.pacing import SayReady
from three58.features.seats import (
    AddSpectatorToken,
    ComeBack,
    IssueToken,
    Leave,
    RemovePlayer,
    Substitute,
)
from three58.game.refusal import Refusal
from three58.game.setup import NOBODY

routes = Routes()
_join, _lookup = schemas.JoinSchema(), schemas.InviteLookupSchema()
_bots, _rematch = schemas.FillWithBotsSchema(), schemas.RematchSchema()
_substitute, _reaction = schemas.SubstituteSchema(), schemas.ReactionSchema()
_token = schemas.TokenRequestSchema()

RECORDED_PLAYS = 32  # playing out this many of a record's cards counts as one move


def _starting_work(loaded: LoadedGame, _parameters: Mapping[str, Any]) -> int:
    """Whoever fills the last seat starts the game, which plays out any record it was made from."""
    script = loaded.game.setup.script if loaded.game.phase == "waiting" else ()
    return max(1, sum(len(deal.plays) for deal in script) // RECORDED_PLAYS)


# A crowd may join from one address, so this route and the next do not count ordinary requests.
@routes("joinGame", Access.ANYONE, per_address=UNLIMITED)
def join_game(call: Call) -> Response:
    join = _join.load(call.body)
    game_id = _invited_to(call, join.invite_code)
    loaded = call.services.games.find(game_id) if game_id else None
    work = _starting_work(loaded, {}) if loaded and loaded.game.players.count(NOBODY) == 1 else 1
    if work > 1 and not call.caller.operator:
        call.limits.admit_address("joinGame", call.request, work, PER_TOKEN)
    with effort.turn() if work > 1 else nullcontext():
        result = call.send_to(game_id, join)
    if not call.caller.operator:
        _mark_connected(call, result)
    return answer_seating(call.services.presenter, result, call.receipt.token_for)


def _mark_connected(call: Call, result: Result) -> None:
    """Mark the new seat as connected, unless this is a retry whose token has been revoked since."""
    if result.grants[0] in result.loaded.grants:
        call.services.presence.see(result.loaded.id, result.grants[0].holder)


@routes("lookUpInvite", Access.ANYONE, read_only=True, per_address=UNLIMITED)
def look_up_invite(call: Call) -> Response:
    game_id = _invited_to(call, _lookup.load(call.body))
    if not (loaded := game_id and call.services.games.find(game_id)):
        raise Refusal("invite_not_found")
    game = loaded.game
    return answer({"game_id": loaded.id, "phase": game.phase, "managed": game.setup.managed})


def _invited_to(call: Call, code: str) -> str | None:
    game_id = invites.game_of(call.services, code)
    if not call.caller.operator:
        call.limits.admit_code(call.request, right=game_id is not None)
    return game_id


@routes("fillWithBots", Access.SEAT_OR_OPERATOR, cost=Cost(_starting_work))
def fill_with_bots(call: Call) -> Response:
    return answer_game(call.services.presenter, call.send(_bots.load(call.body)))


@routes("comeBack", Access.SEAT)
def come_back(call: Call) -> Response:
    return answer_game(call.services.presenter, call.send(ComeBack()))


@routes("sayReady", Access.SEAT)
def say_ready(call: Call) -> Response:
    return answer_game(call.services.presenter, call.send(SayReady()))


@routes("sendReaction", Access.SEAT)
def send_reaction(call: Call) -> Response:
    return answer_game(call.services.presenter, call.send(_reaction.load(call.body)))


@routes("seatSubstitute", Access.OPERATOR)
def seat_substitute(call: Call) -> Response:
    result = call.send(Substitute(call.parameters["seat"], _substitute.load(call.body)))
    return answer_seating(call.services.presenter, result, call.receipt.token_for)


@routes("leaveGame", Access.SEAT_OR_LEAVER)
def leave_game(call: Call) -> Response:
    return answer_write(call.send(Leave()), None, 204)


@routes("askForRematch", Access.SEAT)
def ask_for_rematch(call: Call) -> Response:
    services, command = call.services, _rematch.load(call.body)
    new = rematch.ask(services, call.loaded.id, command, call.caller, call.receipt)
    _mark_connected(call, new)
    return answer_seating(services.presenter, new, partial(token_from, call.caller.token))


@routes("declineRematch", Access.SEAT)
def decline_rematch(call: Call) -> Response:
    result = rematch.decline(call.services, call.loaded.id, call.caller, call.receipt)
    return answer_game(call.services.presenter, result)


@routes("getRematchSeat", Access.SEAT)
def get_rematch_seat(call: Call) -> Response:
    return answer(rematch.seat_view(call.services, call.loaded, seat_of(call.viewer)))


@routes("replaceSeatToken", Access.OPERATOR)
def replace_seat_token(call: Call) -> Response:
    seat = call.parameters["seat"]
    result = call.send(IssueToken(seat, keep_others=_token.load(call.body)))
    token = call.receipt.token_for(*result.grants)
    handover.hand_over(call.services, result.loaded, token, whole_chain=True)
    return answer_write(result, {"seat": seat, "token": token}, 201)


@routes("addSpectatorToken", Access.SEAT_OR_OPERATOR)
def add_spectator_token(call: Call) -> Response:
    result = call.send(AddSpectatorToken())
    return answer_write(result, {"spectator_token": call.receipt.token_for(*result.grants)}, 201)


@routes("removePlayer", Access.SEAT_OR_OPERATOR)
def remove_player(call: Call) -> Response:
    return answer_write(call.send(RemovePlayer(call.parameters["seat"])), None, 204)


@routes("renewInvite", Access.SEAT_OR_OPERATOR)
def renew_invite(call: Call) -> Response:
    result = call.send(RenewInvite())
    return answer_write(result, {"invite_code": result.game.setup.invite_code}, 201)


@routes("getPresence", Access.VIEWER, cost=Cost(spectator_discount=True))
def get_presence(call: Call) -> Response:
    now, until = call.services.clock.now(), call.services.presence.connected_until(call.loaded.id)
    connected = (
        until[seat] > now if player.kind == "human" else player.kind == "bot"
        for seat, player in enumerate(call.loaded.game.players)
    )
    return answer({"seats": [{"seat": s, "connected": c} for s, c in enumerate(connected)]})
