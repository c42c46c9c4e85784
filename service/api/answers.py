"""Building responses."""

import msgspec
from flask import Response

from service.tables.writer import Written

_encode = msgspec.json.Encoder().encode


def answer(body: object, status: int = 200, content_type: str = "application/json") -> Response:
    """JSON for this caller alone. None is no body."""
    response = Response(None if body is None else _encode(body), status, content_type=content_type)
    headers = response.headers
    if body is None:
        del headers["Content-Type"]
    headers.add("Cache-Control", "private, no-cache")
    headers.add("Vary", "Authorization")
    return response


def answer_write(written: Written, body: object, status: int = 200) -> Response:
    response = answer(body, status)
    if written.replayed:
        response.headers.add("Idempotent-Replayed", "true")
    return response
