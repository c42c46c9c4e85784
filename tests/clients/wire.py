"""A relay on loopback that notes a client's requests, and can delay, drop, freeze or spoil."""

import contextlib
import itertools
import re
import select
import socket
import socketserver
import time

from tests.support.proxy import Proxy


class Wire(Proxy):
    def __init__(self, target_port):
        super().__init__(target_port)
        self.RequestHandlerClass = _Relay
        self.url = f"http://127.0.0.1:{self.port}"
        self.sent = []  # what each connection has carried to the service
        self.downloaded = 0  # the bytes that have reached clients
        self.delay = 0  # seconds, each way
        self.silenced = self.frozen = 0  # how many of the first connections are
        self.following = set()  # the connections on which a stream or a long poll is open
        self._numbers, self._open = itertools.count(), set()
        self._tunnel = None
        self.rewrite = lambda answer: answer  # which must keep its length

    def silence_followers(self):
        """The streams and long polls that are open now stay open, and say no more."""
        self.silenced = len(self.sent)

    def freeze(self):
        """Every connection that is open now stays open, and carries nothing ever again."""
        self.frozen = len(self.sent)

    @contextlib.contextmanager
    def tunnel(self, kind):
        """No signal. Connections are either `dropped` at once, or `frozen` as in a black hole."""
        self._tunnel = kind
        self.freeze()
        for client in list(self._open) if kind == "dropped" else ():
            with contextlib.suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)
        yield
        if kind == "dropped":
            # Connections are accepted in order, so once this is dropped, all the earlier ones are.
            with socket.create_connection(self.server_address) as last:
                last.recv(1)
        self._tunnel = None

    def requests(self, pattern):
        """The heads of the requests whose first line matches."""
        heads = r"(?s)(?:GET|POST) /.*?\r\n\r\n"
        found = (head for each in self.sent for head in re.findall(heads, each.decode("latin-1")))
        return [head for head in found if re.match(pattern, head)]

    def keys(self, pattern):
        return [re.search(r"(?i)idempotency-key: (.+)", head)[1] for head in self.requests(pattern)]

    def relay(self, client):
        sent, number = bytearray(), next(self._numbers)
        self.sent.append(sent)
        if self._tunnel:
            self.freeze()
        if self._tunnel == "dropped":
            return
        self._open.add(client)
        address = ("127.0.0.1", self.target_port)
        with contextlib.suppress(OSError), socket.create_connection(address) as target:
            for side in (client, target):
                side.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            while data := (source := select.select([client, target], [], [])[0][0]).recv(65_536):
                time.sleep(self.delay)
                if source is client:
                    sent += data
                    self._note_request(number, data)
                if number < self.frozen:
                    continue
                if source is client:
                    target.sendall(data)
                elif not (number in self.following and number < self.silenced):
                    self.downloaded += len(data)
                    client.sendall(self.rewrite(data))
        self.following.discard(number)
        while number < self.frozen and _is_open(client):  # nor does the service's hanging up arrive
            pass
        self._open.remove(client)

    def _note_request(self, number, data):
        if re.match(rb"GET \S+/(stream|events\S+wait=[1-9])", data):
            self.following.add(number)
        else:
            self.following.discard(number)


def _is_open(client):
    with contextlib.suppress(OSError):
        return client.recv(65_536)
    return False


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        self.server.relay(self.request)
