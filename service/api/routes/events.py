"""A game's events: in pages, which can wait, and as server-sent events."""

import contextlib
import time
from collections.abc import Iterator

from flask import Response

from service.api.responses import answer, encode
from service.api.routing import Call, Routes
from service.bootstrap import Services
from service.game.refusal import Refusal
from service.store.redis.connection import Unavailable
from service.tables.access import Access, Caller, authorise
from service.tables.feeds import RECHECK_SECONDS, Follower

routes = Routes()

STREAM_PAGE = 100
STREAM_HEADERS = {
    "Cache-Control": "private, no-cache, no-transform",
    "Vary": "Authorization",
    "X-Accel-Buffering": "no",
}


@routes("listEvents", Access.VIEWER)
def list_events(call: Call) -> Response:
    after, limit, wait = (call.parameters[name] for name in ("after", "limit", "wait"))
    table, viewer = call.table, call.viewer
    if wait and table.game.version == after:
        with contextlib.closing(call.services.feeds.follow(table.id, wait)) as follower:
            while table.game.version == after and follower.active:
                follower.wait(RECHECK_SECONDS)
                table = follower.table()
                viewer = authorise(Access.VIEWER, call.caller, table)
    page = call.services.history.page(table, viewer, after, limit)
    return answer({"events": page, "next_after": after + len(page), "version": table.game.version})


@routes("streamEvents", Access.VIEWER)
def stream_events(call: Call) -> Response:
    after = call.parameters.get("Last-Event-ID", call.parameters["after"])
    follower = call.services.feeds.follow(call.game_id, call.parameters["seconds"])
    frames = _frames(call.services, follower, call.caller, after)
    response = Response(
        frames, headers=STREAM_HEADERS, content_type="text/event-stream; charset=utf-8"
    )
    response.call_on_close(follower.close)
    return response


def _frames(services: Services, follower: Follower, caller: Caller, after: int) -> Iterator[bytes]:
    heartbeat = services.settings.heartbeat_seconds
    yield b": open\n\n"  # so that the headers go out at once
    version, quiet_until = after, time.monotonic() + heartbeat
    while follower.active:
        page, pause = [], float(RECHECK_SECONDS)
        try:
            table = follower.table()
            if table.game.version < version:
                return  # a failover lost moves: the client must start from a fresh Game
            version = table.game.version
            viewer = authorise(Access.VIEWER, caller, table)
            page = services.history.page(table, viewer, after, STREAM_PAGE)
        except Refusal:
            return  # the token or the game is gone, as the client learns when it reconnects
        except Unavailable:
            pause = 0.5
        if page or time.monotonic() >= quiet_until:
            frames = (b"id: %d\ndata: %s\n\n" % (event["seq"], encode(event)) for event in page)
            yield b"".join(frames) or b": heartbeat\n\n"
            after += len(page)
            quiet_until = time.monotonic() + heartbeat
        if len(page) < STREAM_PAGE:
            follower.wait(min(pause, quiet_until - time.monotonic()))
