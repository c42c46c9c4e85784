"""Building responses."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from flask import Response

from service.game.views import Viewer, game_view, present
from service.tables.tokens import SPECTATOR, Caller, derive
from service.tables.writer import Written

encode = msgspec.json.Encoder().encode
_PRIVATE = (("Cache-Control", "private, no-cache"), ("Vary", "Authorization"))


class _Whole(Response):
    """Bytes that are ready to send, so Werkzeug need not copy the headers or wrap the body."""

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        start_response(self.status, list(self.headers))
        return () if environ["REQUEST_METHOD"] == "HEAD" else self.iter_encoded()


def answer(body: object, status: int = 200, content_type: str = "application/json") -> Response:
    """JSON for this caller alone. None is no body."""
    if body is not None:
        return _Whole(encode(body), status, _PRIVATE, content_type=content_type)
    response = Response(None, status, _PRIVATE)
    del response.headers["Content-Type"]
    return response


def answer_write(written: Written, body: object, status: int = 200) -> Response:
    response = answer(body, status)
    if written.replayed:
        response.headers.add("Idempotent-Replayed", "true")
    return response


def answer_view(written: Written, caller: Caller) -> Response:
    table = written.table
    return answer_write(written, game_view(table.id, table.game, table.viewer(caller)))


def answer_seating(written: Written, secret: str, creator: Viewer | None = None) -> Response:
    """The tokens that a write issued, with the game as its creator or the one new seat sees it."""
    table = written.table
    tokens = {grant.holder: derive(secret, grant.nonce) for grant in written.entry.grants}
    seating = present(
        game=game_view(table.id, table.game, creator or Viewer(min(tokens))),
        seat_tokens=[{"seat": seat, "token": tokens[seat]} for seat in tokens if seat != SPECTATOR],
        spectator_token=tokens.get(SPECTATOR),
        invite_code=table.game.setup.invite_code if creator else None,
    )
    response = answer_write(written, seating, 201)
    response.headers["Location"] = f"/v1/games/{table.id}"
    return response
