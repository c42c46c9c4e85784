"""Routes for hints and analyses. The worker has already encoded them."""

from flask import Response
from msgspec import Raw

from service.api.access import Access
from service.api.answers import answer
from service.api.routing import Call, Routes

routes = Routes()


@routes("getHint", Access.SEAT)
def get_hint(call: Call) -> Response:
    return answer(Raw(call.services.questions.hint(call.read()[0], call.caller)))


@routes("getAnalysis", Access.VIEWER)
def get_analysis(call: Call) -> Response:
    deal = call.parameters["n"]
    return answer(Raw(call.services.questions.analysis(call.read()[0], call.caller, deal)))
