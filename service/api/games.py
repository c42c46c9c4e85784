"""Routes that make, read and delete games."""

import hashlib

from flask import Response

from service.api.access import Access
from service.api.answers import answer, answer_write
from service.api.routing import Call, Routes
from service.api.schemas import NewGameSchema
from service.game.refusal import Refusal
from service.game.rules import PRESETS
from service.game.views import Viewer, game_view
from service.store import keys
from service.tables.tokens import SPECTATOR, derive

routes = Routes()
_new_game = NewGameSchema()


@routes("createGame", Access.KEY_IF_ANY)
def create_game(call: Call) -> Response:
    receipt = call.receipt()
    written = call.services.lobby.create(receipt, *_new_game.load(call.body))
    table = written.table
    tokens = {grant.holder: derive(receipt.secret, grant.nonce) for grant in written.entry.grants}
    seating = {
        "game": game_view(table.id, table.game, Viewer(operator=call.caller.operator)),
        "spectator_token": tokens.pop(SPECTATOR),
        "seat_tokens": [{"seat": seat, "token": token} for seat, token in tokens.items()],
    }
    response = answer_write(written, seating, 201)
    response.headers["Location"] = f"/v1/games/{table.id}"
    return response


@routes("getGame", Access.VIEWER)
def get_game(call: Call) -> Response:
    table, viewer = call.read()
    if "version" in call.parameters:
        table = call.services.reader.at_version(table, call.parameters["version"])
    response = answer(game_view(table.id, table.game, viewer))
    # From the content, not the version: after a failover one version can mean two positions.
    etag = hashlib.sha256(f"{viewer}".encode() + response.get_data()).hexdigest()[:24]
    if call.request.if_none_match.contains_weak(etag):
        response = answer(None, 304)
    response.set_etag(etag)
    return response


@routes("deleteGame", Access.OPERATOR)
def delete_game(call: Call) -> Response:
    if not (keys.is_game_id(call.game_id) and call.services.log.delete(call.game_id)):
        raise Refusal("game_not_found")
    return answer(None, 204)


@routes("listPresets", Access.ANYONE)
def list_presets(call: Call) -> Response:
    return answer({"presets": [{"name": name, "rules": rules} for name, rules in PRESETS.items()]})
