"""The CPU of a move that three players are told of, against boardgame.io."""

import contextlib
from collections import deque

from tests.benchmarks import games, peer, wire
from tests.benchmarks.listeners import Listener, listening
from tests.benchmarks.rounds import interleave, pooled, ratio_row
from tests.benchmarks.servers import Deployment
from tests.benchmarks.usage import cpu_of

PEER_SETTINGS = (), ("disableUndo",), ("disableUndo", "deltaState")


class _Play:
    """One game's deal. As on boardgame.io, a move waits until all three have seen the last."""

    def __init__(self, game, connection, listeners):
        self.connection, self.moves = connection, deque(game.plan())
        self.listeners = [each for each in listeners if each.game is game]
        self.answered = False

    def send(self):
        self.answered = False
        self.connection.socket.sendall(self.moves[0].request)

    def read(self, source):
        if isinstance(source, Listener):
            source.read()
        else:
            self.answered = source.answer() is not None
        if self.moves and self.answered and self._seen_by_all():
            self.moves.popleft()
            if self.moves:
                self.send()

    def _seen_by_all(self):
        return all(each.version == self.moves[0].version for each in self.listeners)


def _cpu_per_move(service, tables, listeners):
    with wire.Client(service.web.port, len(tables)) as client:
        client.watch(listeners)
        plays = [_Play(*each, listeners) for each in zip(tables, client.connections, strict=True)]
        play_of = {each: play for play in plays for each in (play.connection, *play.listeners)}
        count = sum(len(play.moves) for play in plays)

        def work():
            for play in plays:
                play.send()
            while any(play.moves for play in plays):
                for source in client.ready():
                    play_of[source].read(source)

        return cpu_of(service.processes, work) / count


def against_boardgame(folder, quick):
    """A round is one whole deal at every table. Which settings suit boardgame.io is left open."""
    peer.install()

    def sit():
        with contextlib.ExitStack() as stack:
            peers = [stack.enter_context(peer.Peer(folder, *each)) for each in PEER_SETTINGS]
            service = stack.enter_context(Deployment(folder))
            tables = games.create(service)
            listeners = stack.enter_context(listening(service.web.port, tables))
            return interleave(
                1 if quick else 7,
                lambda: _cpu_per_move(service, tables, listeners),
                *(each.cpu_per_move for each in peers),
            )

    ours, *baselines = pooled(1 if quick else 4, sit)
    for names, baseline in zip(PEER_SETTINGS, baselines, strict=True):
        settings = " and ".join(f"`{name}`" for name in names) or "its defaults"
        measure = f"A move delivered to three streams, against boardgame.io with {settings}"
        yield ratio_row(measure, ours, baseline, 2)
