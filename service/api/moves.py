"""The four moves."""

from functools import partial

from flask import Response
from marshmallow import Schema

from service import metrics
from service.api import schemas
from service.api.access import Access
from service.api.answers import answer_view
from service.api.routing import Call, Routes
from service.tables.moves import make_move


def _move(schema: Schema, call: Call) -> Response:
    move, expected_version = schema.load(call.body), call.body.get("expected_version")
    written = make_move(
        call.services.writer, call.game_id, call.caller, call.receipt(), move, expected_version
    )
    if not written.replayed:
        metrics.moves.inc()
    return answer_view(written, call.caller)


routes = Routes(
    exchangeCards=(Access.SEAT, partial(_move, schemas.GiveSchema())),
    nameTrump=(Access.SEAT, partial(_move, schemas.NameTrumpSchema())),
    discardCards=(Access.SEAT, partial(_move, schemas.DiscardSchema())),
    playCard=(Access.SEAT, partial(_move, schemas.PlayCardSchema())),
)
