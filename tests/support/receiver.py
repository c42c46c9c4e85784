"""A webhook receiver on loopback, which verifies with the Standard Webhooks library."""

import base64
import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook

SECRET = "whsec_" + base64.b64encode(b"a secret for these tests alone").decode()


class Attempt(NamedTuple):
    headers: dict  # by names in lower case
    body: bytes
    status: int | None
    port: int  # the sender's, which tells its connections apart

    @property
    def id(self):
        return self.headers["webhook-id"]

    def verified(self, secret=SECRET):
        assert self.headers["content-type"] == "application/json"
        return Webhook(secret).verify(self.body, self.headers)


class Receiver(ThreadingHTTPServer):
    """Set `status` to what it is to answer. With None it keeps silent until it is closed.

    `headers` and `body` go with the status, and need not agree with each other.
    """

    request_queue_size = 128

    def __init__(self, status=204):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.status, self.headers, self.body = status, {"Content-Length": "0"}, b""
        self.url = f"http://127.0.0.1:{self.server_port}/hooks"
        self.settings = {"THREE58_WEBHOOK_URL": self.url, "THREE58_WEBHOOK_SECRET": SECRET}
        self.seen = []
        self.closing = threading.Event()

    def attempts(self, game_id):
        """Raises if any request so far, for whatever game, was badly signed."""
        return [each for each in self.seen[:] if each.verified()["data"]["game_id"] == game_id]

    def accepted(self, game_id):
        """The webhooks that were answered with a 2xx, each once."""
        good = (each for each in self.attempts(game_id) if each.status in range(200, 300))
        return list({each.id: each.verified() for each in good}.values())

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with contextlib.suppress(ConnectionError):  # tests kill the sender
            super().handle()

    def do_POST(self):
        length, status = int(self.headers["Content-Length"]), self.server.status
        if len(body := self.rfile.read(length)) < length:
            raise ConnectionError
        headers = {name.lower(): value for name, value in self.headers.items()}
        self.server.seen.append(Attempt(headers, body, status, self.client_address[1]))
        if status is None:
            self.server.closing.wait()
            raise ConnectionError
        self.send_response(status)
        self.send_header("Location", self.server.url)
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass
