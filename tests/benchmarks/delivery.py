"""The CPU of a move after which all three seats hold their new Game."""

import contextlib
from collections import deque

from tests.benchmarks import games, peer, postgres, wire
from tests.benchmarks.listeners import Listener, listening
from tests.benchmarks.rounds import interleave, pooled, ratio_row
from tests.benchmarks.servers import Deployment
from tests.benchmarks.usage import cpu_of
from tests.support.release import checked_out

MEASURE = "A move and its Game at all three seats"
AGAINST_PEER = f"{MEASURE}, against boardgame.io"
PEER_SETTINGS = (), ("disableUndo",), ("disableUndo", "deltaState")


class _Play:
    """One game's deal. As on boardgame.io, a move waits until all three hold the last Game."""

    def __init__(self, game, connections, listeners, brief):
        self.brief = brief
        self.moves = deque(game.plan())
        self.connections = connections
        self.listeners = [each for each in listeners if each.game is game]

    def send(self):
        move = self.moves[0]
        self.awaited = {*self.listeners, self.connections[move.seat]}
        prefer = b"\r\nPrefer: return=minimal\r\n" if self.brief else b"\r\n"
        self.connections[move.seat].socket.sendall(move.request.replace(b"\r\n", prefer, 1))

    def read(self, source):
        if not isinstance(source, Listener):
            if source.answer(204 if self.brief else 200) is not None:
                self.awaited.remove(source)
        else:
            source.read()
            if source in self.awaited and source.version == self.moves[0].version:
                self.awaited.remove(source)
        if self.moves and not self.awaited:
            self.moves.popleft()
            if self.moves:
                self.send()


def _cpu_per_move(service, tables, listeners, brief):
    with wire.Client(service.web.port, 3 * len(tables)) as client:
        client.watch(listeners)
        plays = [
            _Play(table, client.connections[3 * n : 3 * n + 3], listeners, brief)
            for n, table in enumerate(tables)
        ]
        play_of = {each: play for play in plays for each in (*play.connections, *play.listeners)}
        count = sum(len(play.moves) for play in plays)

        def work():
            for play in plays:
                play.send()
            while any(play.moves for play in plays):
                for source in client.ready():
                    play_of[source].read(source)

        return cpu_of(service.processes, work) / count


def _side(stack, deployment, as_sdk=True):
    """The SDKs ask for patches and short answers, and a plain client takes each Game whole."""
    service = stack.enter_context(deployment)
    tables = games.create(service)
    listeners = stack.enter_context(listening(service.web.port, tables, patches=as_sdk))
    return lambda: _cpu_per_move(service, tables, listeners, as_sdk)


def against_the_release(folder, quick):
    released = checked_out(folder)

    def sit():
        with contextlib.ExitStack() as stack:
            return interleave(
                1 if quick else 7,
                _side(stack, Deployment(folder, released), as_sdk=False),
                _side(stack, Deployment(folder)),
                _side(stack, Deployment(folder), as_sdk=False),
            )

    baseline, *ours = pooled(1 if quick else 6, sit)
    for how, figures in zip(("as the SDKs ask", "with whole Games"), ours, strict=True):
        yield ratio_row(f"{MEASURE} {how}, against the last release", figures, baseline, 1.05)


def against_boardgame(folder, quick):
    """A round is one whole deal at every table. Which settings suit boardgame.io is left open."""
    peer.install()

    def sit():
        with contextlib.ExitStack() as stack:
            peers = [stack.enter_context(peer.Peer(folder, *each)) for each in PEER_SETTINGS]
            return interleave(
                1 if quick else 7,
                _side(stack, Deployment(folder)),
                *(each.cpu_per_move for each in peers),
            )

    ours, *baselines = pooled(1 if quick else 4, sit)
    for names, baseline in zip(PEER_SETTINGS, baselines, strict=True):
        settings = " and ".join(f"`{name}`" for name in names) or "its defaults"
        yield ratio_row(f"{AGAINST_PEER} in memory, with {settings}", ours, baseline, 2.5)


def against_boardgame_on_postgres(folder, quick):
    """Its store rewrites a game's whole log at each move, so longer games would favour us."""
    peer.install()
    with contextlib.ExitStack() as stack:
        database = stack.enter_context(postgres.running())
        storing = stack.enter_context(peer.StoringPeer(folder, database))
        sides = _side(stack, Deployment(folder)), storing.cpu_per_move
        yield ratio_row(
            f"{AGAINST_PEER} on PostgreSQL", *interleave(1 if quick else 3, *sides), 0.25
        )
