"""A game's events."""

from flask import Response

from service.api.access import Access
from service.api.answers import answer
from service.api.routing import Call, Routes

routes = Routes()


@routes("listEvents", Access.VIEWER)
def list_events(call: Call) -> Response:
    after, limit = call.parameters["after"], call.parameters["limit"]
    table, viewer = call.read()
    page = call.services.reader.events(table, viewer, after, limit)
    return answer({"events": page, "next_after": after + len(page), "version": table.game.version})
