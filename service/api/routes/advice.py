"""Routes for hints and analyses. The worker has already encoded them."""

from flask import Response
from msgspec import Raw

from service.api.responses import answer
from service.api.routing import Call, Routes
from service.tables.access import Access

routes = Routes()


@routes("getHint", Access.SEAT)
def get_hint(call: Call) -> Response:
    return answer(Raw(call.services.advice.hint(call.table, call.caller)))


@routes("getAnalysis", Access.VIEWER)
def get_analysis(call: Call) -> Response:
    deal = call.parameters["n"]
    return answer(Raw(call.services.advice.analysis(call.table, call.caller, deal)))
