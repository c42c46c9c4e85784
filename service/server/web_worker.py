"""Gunicorn's gevent worker, with its own refusals in the service's error format."""

import contextlib
import json
import secrets
import socket
from typing import Any

from gunicorn.http.errors import ParseException
from gunicorn.workers.ggevent import GeventWorker


class WebWorker(GeventWorker):  # type: ignore[misc]
    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: BaseException) -> None:
        """Gunicorn's own page is HTML, and its log line quotes the request, tokens and all."""
        if not isinstance(exc, ParseException):
            super().handle_error(req, client, addr, exc)
            return
        # Not at the top of the file: the app must load after gevent has patched.
        from service.api import problems
        from service.game.refusal import Refusal

        problem = problems.document(Refusal("invalid_request", "http"), "en", secrets.token_hex(8))
        body = json.dumps(problem)
        head = f"Content-Type: {problems.MEDIA_TYPE}\r\nContent-Length: {len(body)}"
        with contextlib.suppress(OSError):
            client.sendall(
                f"HTTP/1.1 400 Bad Request\r\nConnection: close\r\n{head}\r\n\r\n{body}".encode()
            )
