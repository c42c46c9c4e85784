"""A light reader of streams, which only notes how far each has come."""

import contextlib
import re

from tests.benchmarks import wire

_WHOLE_EVENT = re.compile(rb"^id: (\d+)\ndata: .*\n\n", re.MULTILINE)
OPENING_AT_ONCE = 96


class Listener(wire.Connection):
    """One seat's stream, from where its game is now."""

    def __init__(self, port, game, token, patches=False):
        super().__init__(port)
        self.game, self.version = game, game.table.game.version
        path = f"{game.path}/stream?after={self.version}&with_game=true&patches={patches}"
        self.socket.sendall(wire.get(path, token))

    def await_opening(self):
        while b"\r\n\r\n" not in self.unread:
            self.receive()
        assert self.unread.startswith(b"HTTP/1.1 200 "), self.unread
        self.unread = b""

    def read(self):
        """The service never splits an event between chunks, so their sizes can be passed over."""
        self.receive()
        assert not self.unread.endswith(b"\r\n0\r\n\r\n"), "a stream ended"
        if versions := _WHOLE_EVENT.findall(self.unread):
            self.version = int(versions[-1])
        self.unread = self.unread.rpartition(b"\n\n")[2]


@contextlib.contextmanager
def listening(port, games, most=None, patches=False):
    """A stream for every seat of these games, or for the first `most` seats."""
    seats = [(game, token) for game in games for token in game.tokens][:most]
    with contextlib.ExitStack() as stack:
        listeners = []
        for first in range(0, len(seats), OPENING_AT_ONCE):
            for seat in seats[first : first + OPENING_AT_ONCE]:
                listeners.append(Listener(port, *seat, patches))
                stack.enter_context(listeners[-1].socket)
            for listener in listeners[first:]:
                listener.await_opening()
        yield listeners
