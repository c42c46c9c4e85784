"""The moves, and the offers that players make to each other."""

from functools import partial

from flask import Response

from three58 import metrics
from three58.api.responses import answer_game, answer_version
from three58.api.routing import Call, Routes
from three58.api.validation import schemas
from three58.engine.access import Access
from three58.engine.commands import Command
from three58.features.offers import Resume
from three58.features.play import MakeMove
from three58.game.commands import PlayCard

routes = Routes()

_SCHEMAS = {
    "exchangeCards": schemas.GiveSchema(),
    "nameTrump": schemas.NameTrumpSchema(),
    "nameNoTrump": schemas.NameContractSchema("no_trump"),
    "nameMisere": schemas.NameContractSchema("misere"),
    "passDeal": schemas.NameContractSchema("pass"),
    "returnCards": schemas.ReturnSchema(),
    "discardCards": schemas.DiscardSchema(),
    "claimTricks": schemas.ClaimSchema(),
}
_offer, _answer = schemas.OfferSchema(), schemas.OfferAnswerSchema()


def _move(call: Call, command: Command) -> Response:
    result = call.send(command)
    if result.stored:
        metrics.moves.inc()
    if "return=minimal" in call.parameters.get("Prefer", ""):
        return answer_version(result)
    return answer_game(call.services.presenter, result)


@routes("playCard", Access.SEAT)
def play_card(call: Call) -> Response:
    """Most requests are this one, so it builds its command without the cost of a schema."""
    return _move(call, MakeMove(PlayCard(call.body["card"]), call.body.get("expected_version")))


def make_move(schema: schemas.CommandSchema, call: Call) -> Response:
    return _move(call, schema.load(call.body))


for _operation, _schema in _SCHEMAS.items():
    routes(_operation, Access.SEAT)(partial(make_move, _schema))


@routes("makeOffer", Access.SEAT)
def make_offer(call: Call) -> Response:
    return answer_game(call.services.presenter, call.send(_offer.load(call.body)))


@routes("answerOffer", Access.SEAT)
def answer_offer(call: Call) -> Response:
    return answer_game(call.services.presenter, call.send(_answer.load(call.body)))


@routes("resumeGame", Access.SEAT)
def resume_game(call: Call) -> Response:
    return answer_game(call.services.presenter, call.send(Resume()))
