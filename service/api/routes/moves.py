"""The moves."""

from flask import Response

from service import metrics
from service.api.responses import answer_game
from service.api.routing import Call, Routes
from service.api.validation import schemas
from service.tables.commands.moves import MakeMove
from service.tables.handler import Result

routes = Routes()


@routes.command("exchangeCards", schemas.GiveSchema())
@routes.command("nameTrump", schemas.NameTrumpSchema())
@routes.command("nameNoTrump", schemas.NameNoTrumpSchema())
@routes.command("discardCards", schemas.DiscardSchema())
@routes.command("playCard", schemas.PlayCardSchema())
def moved(call: Call, command: MakeMove, result: Result) -> Response:
    if result.stored:
        metrics.moves.inc()
    return answer_game(call.services.presenter, result)
