"""A game's events: in pages, by long polling, and as server-sent events."""

import contextlib
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from itertools import groupby
from operator import itemgetter
from typing import Any

from flask import Response
from msgspec import Raw

from three58 import effort
from three58.api.costs import EVENTS_SKIPPED, Cost
from three58.api.responses import answer
from three58.api.routing import Call, Routes
from three58.engine.access import Access, authorise
from three58.engine.feeds import Follower
from three58.engine.history import is_recent, opening_events
from three58.engine.loaded import LoadedGame
from three58.engine.presenter import GameView
from three58.features import audit
from three58.game.refusal import Refusal
from three58.json_output import encode
from three58.store.redis.connection import Unavailable
from three58.table.views import Json

routes = Routes()

PAGE_BYTES = 256 * 1024
STREAM_PAGE = 100
STREAM_HEADERS = {
    "Cache-Control": "private, no-cache, no-transform",
    "Vary": "Authorization",
    "X-Accel-Buffering": "no",
}

# Sending this many events counts as one move, without and with a Game after each move.
EVENTS, EVENTS_WITH_GAME = 100, 20
REPLAY = 2  # the work of replaying a deal, to reach events that are no longer in memory
# A page ends when it is full, whatever its limit. In a long game, about this many events fill it.
PAGE_WITH_GAME = 80


class _GameSender:
    """Puts each move's Game in the form asked for, and remembers the one that the client holds."""

    def __init__(self, call: Call, held: GameView | None = None) -> None:
        self.held = held
        self._patches = call.parameters["patches"]

    def fill_in(self, events: list[Json]) -> list[Json]:
        if events and (view := events[-1].pop("game", None)):
            if self.held:
                events[-1]["patch"] = view.patch_from(self.held)
            else:
                events[-1]["game"] = view.whole()
            self.held = view if self._patches else None
        return events


def _sending_work(loaded: LoadedGame, after: int, limit: int, with_game: bool) -> int:
    events = max(0, min(loaded.game.version - after, limit))
    work = events // (EVENTS_WITH_GAME if with_game else EVENTS)
    if is_recent(loaded, after):
        return 1 + work
    return REPLAY + work + opening_events(loaded, after) // EVENTS_SKIPPED


def _page_work(loaded: LoadedGame, parameters: Mapping[str, Any]) -> int:
    limit, with_game = parameters["limit"], parameters["with_game"]
    if with_game:
        limit = min(limit, PAGE_WITH_GAME)
    work = _sending_work(loaded, parameters["after"], limit, with_game)
    return work * 2 if work > 1 and parameters.get("digest") else work  # to find the Game held


def _stream_work(loaded: LoadedGame, parameters: Mapping[str, Any]) -> int:
    after = parameters.get("Last-Event-ID", parameters["after"])
    return _sending_work(loaded, after, loaded.game.version, parameters["with_game"])


@routes("listEvents", Access.VIEWER, cost=Cost(_page_work, spectator_discount=True))
def list_events(call: Call) -> Response:
    wait = call.parameters["wait"]
    if not wait or call.loaded.game.version != call.parameters["after"]:
        return answer(_page(call, call.loaded))
    with contextlib.ExitStack() as stack:
        follower = call.services.feeds.follow(call.loaded.id, wait, call.viewer.seat)
        stack.callback(follower.close)
        if loaded := _await_news(call, follower):
            return answer(_page(call, loaded))
        stack.pop_all()
    return _streamed(_slow_page(call, follower), follower, "application/json")


@routes("streamEvents", Access.VIEWER, cost=Cost(_stream_work, spectator_discount=True))
def stream_events(call: Call) -> Response:
    after = call.parameters.get("Last-Event-ID", call.parameters["after"])
    follower = call.services.feeds.follow(
        call.loaded.id, call.parameters["seconds"], call.viewer.seat
    )
    # Drop the loaded game from the call, or the stream would keep it in memory until it closes.
    frames = _frames(call._replace(loaded=LoadedGame(call.loaded.id)), follower, after)
    return _streamed(frames, follower, "text/event-stream; charset=utf-8")


@routes("getAudit", Access.OPERATOR)
def get_audit(call: Call) -> Response:
    with effort.turn():
        loaded, after = call.services.games.load(call.loaded.id), call.parameters["after"]
        found = audit.page(call.services, loaded, after, call.parameters["limit"])
    # Items that share a `seq` stay on one page, since the next page begins after that number.
    items = _fill_page(same for _, same in groupby(found, itemgetter("seq")))
    last = found[len(items) - 1]["seq"] if items else after
    return answer({"events": items, "next_after": last, "version": loaded.game.version})


def _streamed(chunks: Iterator[bytes], follower: Follower, content_type: str) -> Response:
    response = Response(chunks, headers=STREAM_HEADERS, content_type=content_type)
    response.call_on_close(follower.close)
    return response


def _fill_page(groups: Iterable[Iterable[Json]]) -> list[Raw]:
    """Encode whole groups of events, up to and including the one that fills the page."""
    page, size = [], 0
    for group in groups:
        for event in group:
            page.append(Raw(encode(event)))
            size += len(page[-1])
        if size >= PAGE_BYTES:
            break
    return page


def _events(
    call: Call, loaded: LoadedGame, after: int, limit: int, games: _GameSender
) -> list[Raw]:
    """Encode a page of events. A full page ends after a whole move, never inside one."""
    viewer = authorise(Access.VIEWER, call.caller, loaded)  # again, since a token can be revoked
    moves = call.services.history.views(loaded, viewer, after, limit, call.parameters["with_game"])
    return _fill_page(map(games.fill_in, moves))


def _page(call: Call, loaded: LoadedGame) -> Json:
    after = call.parameters["after"]
    games = _GameSender(call, _game_held(call, loaded))
    events = _events(call, loaded, after, call.parameters["limit"], games)
    page = {"events": events, "next_after": after + len(events), "version": loaded.game.version}
    return page | {"digest": games.held.digest()} if games.held else page


def _game_held(call: Call, loaded: LoadedGame) -> GameView | None:
    """The Game at `after`, if the request's digest proves that the client holds exactly that."""
    asked, services = call.parameters, call.services
    if not (asked["patches"] and asked.get("digest") and asked["after"] < loaded.game.version):
        return None
    game = services.history.at_version(loaded, asked["after"])
    view = services.presenter.view(loaded, game, call.viewer)
    return view if view.digest() == asked["digest"] else None


def _await_news(call: Call, follower: Follower) -> LoadedGame | None:
    """Return the game once it changes or the wait is over, or None if a heartbeat is due first."""
    quiet_until = time.monotonic() + call.services.settings.heartbeat_seconds
    while True:
        loaded = follower.loaded()
        authorise(Access.VIEWER, call.caller, loaded)
        if loaded.game.version != call.parameters["after"] or not follower.active:
            return loaded
        if follower.clock_jumped:
            return loaded  # so that the client gets an answer with the new Date
        if (left := quiet_until - time.monotonic()) <= 0:
            return None
        follower.wait(left)


def _slow_page(call: Call, follower: Follower) -> Iterator[bytes]:
    """Send a newline at each heartbeat, so that the client does not time out, then the page."""
    loaded = None
    try:
        while loaded is None:
            yield b"\n"
            loaded = _await_news(call, follower)
        yield encode(_page(call, loaded))
    except (Refusal, Unavailable):
        # The 200 has been sent already. Send an empty page, and the next request gets the error.
        yield encode(_page(call, call.loaded))


def _frames(call: Call, follower: Follower, after: int) -> Iterator[bytes]:
    heartbeat = call.services.settings.heartbeat_seconds
    yield b": open\n\n"  # so that the headers go out at once
    version, quiet_until = after, time.monotonic() + heartbeat
    games, people = _GameSender(call), None
    while follower.active:
        if follower.clock_jumped:
            follower.clock_jumped = False
            yield b": time %d\n\n" % call.services.clock.estimate()
        frames, sent = b"", 0
        try:
            loaded = follower.loaded()
            if loaded.game.version < version:
                return  # a failover lost moves: the client must start from a fresh Game
            version = loaded.game.version
            if people != loaded.people.revision:  # an erased name must not stay in memory
                games.held, people = None, loaded.people.revision
            with _place_to_catch_up(call, loaded, after):
                frames, sent = _framed(_events(call, loaded, after, STREAM_PAGE, games), after)
        except Refusal:
            return  # the client learns why when it reconnects
        except Unavailable:
            games.held = None  # it may be from a page that was never sent
            follower.invalidate()
        if frames or time.monotonic() >= quiet_until:
            yield frames or b": heartbeat\n\n"
            after += sent
            quiet_until = time.monotonic() + heartbeat
        if not sent or after >= version:
            del frames  # or each idle stream would keep its last Game
            if not follower.clock_jumped:
                follower.wait(quiet_until - time.monotonic())


def _place_to_catch_up(call: Call, loaded: LoadedGame, after: int) -> AbstractContextManager[None]:
    """A stream that is far behind waits for a turn at heavy work before each page."""
    if is_recent(loaded, after) and loaded.game.version - after < EVENTS_WITH_GAME:
        return contextlib.nullcontext()
    address = call.limits.address(call.request)
    return call.queues.heavy_work(call.request, address, call.caller.token)


def _framed(events: list[Raw], after: int) -> tuple[bytes, int]:
    """Return the events in the format of server-sent events, and their number."""
    frames = (b"id: %d\ndata: %s\n\n" % each for each in enumerate(events, after + 1))
    return b"".join(frames), len(events)
