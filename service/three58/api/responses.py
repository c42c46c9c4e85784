"""Building responses."""

from collections.abc import Callable

from flask import Response

from three58.engine.handler import Result
from three58.engine.presenter import Presenter
from three58.engine.tokens import SPECTATOR
from three58.json_output import encode
from three58.store.log.codec import Grant
from three58.table.views import Viewer, without_nulls

_PRIVATE = (("Cache-Control", "private, no-cache"), ("Vary", "Authorization"))


def answer(body: object, status: int = 200, content_type: str = "application/json") -> Response:
    """Answer with JSON that no shared cache may keep. A `body` of None sends no body."""
    if body is not None:
        # The body is bytes already, so Werkzeug need not wrap it in an iterator that encodes it.
        data = encode(body)
        return Response(data, status, _PRIVATE, content_type=content_type, direct_passthrough=True)
    response = Response(None, status, _PRIVATE)
    del response.headers["Content-Type"]
    return response


def answer_in(language: str, body: object) -> Response:
    """Answer with a body whose sentences are in the language that the request asked for."""
    response = answer(body)
    response.content_language = [language]
    response.vary.add("Accept-Language")
    return response


def answer_write(result: Result, body: object, status: int = 200) -> Response:
    response = answer(body, status)
    if result.retry:
        response.headers.add("Idempotent-Replayed", "true")
    return response


def answer_game(presenter: Presenter, result: Result) -> Response:
    return answer_write(result, presenter.game(result.loaded, result.game, result.viewer))


def answer_version(result: Result) -> Response:
    """Answer a client that will get the Game from its stream, and so needs only to know which."""
    response = answer_write(result, None, 204)
    response.headers.add("Game-Version", result.game.version)
    return response


def answer_seating(
    presenter: Presenter,
    result: Result,
    token_for: Callable[[Grant], str],
    creator: Viewer | None = None,
) -> Response:
    """Answer with the tokens that a write issued, and the game as their recipient sees it."""
    tokens = {grant.holder: token_for(grant) for grant in result.grants}
    seating = without_nulls(
        game=presenter.game(result.loaded, result.game, creator or Viewer(min(tokens))),
        seat_tokens=[{"seat": seat, "token": tokens[seat]} for seat in tokens if seat != SPECTATOR],
        spectator_token=tokens.get(SPECTATOR),
        invite_code=presenter.invite_code(result.loaded.id, result.game) if creator else None,
    )
    response = answer_write(result, seating, 201)
    response.headers["Location"] = f"/v1/games/{result.loaded.id}"
    return response
