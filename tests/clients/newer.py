"""A loopback proxy that makes the service look like a later release, and hides one answer."""

import contextlib
import http.client
import http.server
import json
import threading

FIELD = {"added_later": {"list": [1, "two"]}}
EVENT = "card_admired"
HOP_BY_HOP = {"connection", "content-length", "host", "keep-alive", "transfer-encoding"}


def grown(node):
    """Every object gains a field, and each `trick_won` gets a type that no client knows."""
    if isinstance(node, list):
        return [grown(item) for item in node]
    if not isinstance(node, dict):
        return node
    renamed = {"type": EVENT} if node.get("type") == "trick_won" else {}
    return {key: grown(value) for key, value in node.items()} | FIELD | renamed


class NewerService(http.server.ThreadingHTTPServer):
    """The first discard is made, but answered 503: only a retry with its key can carry on."""

    request_queue_size = 32

    def __init__(self, target_port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.url, self.target_port = f"http://127.0.0.1:{self.server_port}", target_port
        self.keys = []  # of each POST
        self.reads = []  # each GET, other than of events
        self.unknown_events = 0
        self.has_hidden_an_answer = False

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Relay(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        if "/events" not in self.path:
            self.server.reads.append(self.path)
        if "/stream" in self.path:
            self.rfile.read()  # held back, as by a proxy that buffers, until the client hangs up
            return
        # A program may exit, and the service stop, with a long poll still open.
        with contextlib.suppress(ConnectionError):
            self._answer(*self._ask())

    def do_POST(self):
        self.server.keys.append(self.headers["Idempotency-Key"])
        answer = self._ask()
        if self.path.endswith("/discards") and not self.server.has_hidden_an_answer:
            self.server.has_hidden_an_answer = True
            answer = 503, {"Retry-After": "1"}, b""
        self._answer(*answer)

    def _ask(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        target = http.client.HTTPConnection("127.0.0.1", self.server.target_port, timeout=45)
        with contextlib.closing(target):
            target.request(self.command, self.path, body or None, _passed_on(self.headers))
            response = target.getresponse()
            text = "" if response.status == 204 else json.dumps(grown(json.load(response)))
        self.server.unknown_events += text.count(EVENT)
        return response.status, _passed_on(response.headers), text.encode()

    def _answer(self, status, headers, body):
        self.send_response_only(status)
        for name, value in (headers | {"Content-Length": len(body), "Connection": "close"}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


def _passed_on(headers):
    return {name: value for name, value in headers.items() if name.lower() not in HOP_BY_HOP}
