"""A light HTTP client for loopback: requests made in advance, on connections that stay open."""

import contextlib
import json
import re
import selectors
import socket
import uuid
from typing import NamedTuple

PATIENCE_SECONDS = 30
_LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)", re.IGNORECASE)


class Reply(NamedTuple):
    status: int
    head: bytes
    body: bytes


def get(path, token=None, address=None):
    return f"GET {path} HTTP/1.1\r\n{_sender(token, address)}\r\n".encode()


def post(path, token, body, keyed=True, address=None):
    text, key = json.dumps(body), f"Idempotency-Key: {uuid.uuid4()}\r\n" if keyed else ""
    return (
        f"POST {path} HTTP/1.1\r\n{_sender(token, address)}{key}"
        f"Content-Type: application/json\r\nContent-Length: {len(text)}\r\n\r\n{text}"
    ).encode()


def _sender(token, address):
    authorization = f"Authorization: Bearer {token}\r\n" if token else ""
    forwarded = f"X-Forwarded-For: {address}\r\n" if address else ""
    return f"Host: localhost\r\n{authorization}{forwarded}"


def narrow_socket(port):
    """A connection whose own end takes in next to nothing until it is read."""
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4_096)
    client.settimeout(PATIENCE_SECONDS)
    client.connect(("127.0.0.1", port))
    return client


class Connection:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.unread = b""

    def fileno(self):
        return self.socket.fileno()

    def receive(self):
        data = self.socket.recv(65_536)
        assert data, "the server closed a connection"
        self.unread += data

    def reply(self):
        """Reads once. The answer, if the whole of it has now come."""
        self.receive()
        if (end := self.unread.find(b"\r\n\r\n")) < 0:
            return None
        head = self.unread[:end]
        length = 0 if head.startswith(b"HTTP/1.1 204") else int(_LENGTH.search(head)[1])
        if len(self.unread) < end + 4 + length:
            return None
        body, self.unread = self.unread[end + 4 :], b""
        return Reply(int(head.split()[1]), head, body)

    def await_reply(self):
        while not (reply := self.reply()):
            pass
        return reply

    def answer(self, status=200, retry=False):
        """As `reply`, but only the body, of an answer that must be as expected."""
        if not (reply := self.reply()):
            return None
        assert (reply.status, b"Idempotent-Replayed" in reply.head) == (status, retry), reply
        return reply.body


class Client(contextlib.AbstractContextManager):
    def __init__(self, port, connections):
        self.selector = selectors.DefaultSelector()
        self.connections = [Connection(port) for _ in range(connections)]
        self.watch(self.connections)
        self.send([[get("/healthz")]] * connections)  # so that accepting them is not measured

    def watch(self, connections):
        for connection in connections:
            self.selector.register(connection, selectors.EVENT_READ)

    def ready(self):
        ready = self.selector.select(PATIENCE_SECONDS)
        assert ready, f"nothing came for {PATIENCE_SECONDS} s"
        return [key.fileobj for key, _ in ready]

    def send(self, queues, status=200, retry=False):
        """One request in flight from each queue, until all are answered. Returns the bodies."""
        waiting, bodies = {}, []

        def send_next(connection, queue):
            if request := next(queue, None):
                connection.socket.sendall(request)
                waiting[connection] = queue

        for connection, queue in zip(self.connections, queues, strict=True):
            send_next(connection, iter(queue))
        while waiting:
            for connection in self.ready():
                if (body := connection.answer(status, retry)) is not None:
                    bodies.append(body)
                    send_next(connection, waiting.pop(connection))
        return bodies

    def __exit__(self, *_):
        self.selector.close()
        for connection in self.connections:
            connection.socket.close()


def spread(requests, connections):
    """As queues, for requests whose order does not matter."""
    return [requests[first::connections] for first in range(connections)]


def send(port, queues, status=200):
    with Client(port, len(queues)) as client:
        return client.send(queues, status)
