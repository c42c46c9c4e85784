"""The boardgame.io baseline: its server, and light clients to play on it."""

import contextlib
import shutil
import socket
import subprocess
from pathlib import Path

from tests.benchmarks.games import IN_FLIGHT
from tests.benchmarks.servers import ROOT
from tests.benchmarks.usage import cpu_of
from tests.support.processes import Process, environment, free_port

SOURCE = Path(__file__).with_name("boardgame")
BUILT = ROOT / "build" / "boardgame"
PLAYS_IN_A_DEAL = 48
MOVES_IN_A_ROUND = PLAYS_IN_A_DEAL * IN_FLIGHT


def install():
    shutil.copytree(SOURCE, BUILT, dirs_exist_ok=True)
    options = "--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", "--prefer-offline"
    command = ["npm", "install", "--loglevel=error", *options]
    subprocess.run(command, cwd=BUILT, check=True, stdout=subprocess.DEVNULL, timeout=300)


class Peer(Process):
    warm_up_deals = 5  # for V8 to compile, at other tables, so that the measured logs start empty

    def __init__(self, folder, *settings, database_url=""):
        self.port = free_port()
        command = ["node", BUILT / "server.js", self.port, *settings]
        output = folder / f"boardgame-{self.port}.log"
        env = environment(NODE_ENV="production", DATABASE_URL=database_url)
        super().__init__(command, output, env)

    def is_ready(self):
        with socket.create_connection(("127.0.0.1", self.port), 1):
            return True

    def __enter__(self):
        with contextlib.ExitStack() as stack:
            self.start()
            stack.callback(self.kill)
            with self._new_tables():
                self._play(self.warm_up_deals * PLAYS_IN_A_DEAL)
            stack.enter_context(self._new_tables())
            self._stack = stack.pop_all()
        return self

    @contextlib.contextmanager
    def _new_tables(self, port=None, count=IN_FLIGHT):
        command = ["node", BUILT / "players.js", str(port or self.port), str(count)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, env=self.env, **pipes) as self._players:
            try:
                yield
            finally:
                self._players.kill()

    def __exit__(self, *_):
        self._stack.close()

    def _play(self, moves):
        print(moves, file=self._players.stdin, flush=True)
        assert self._players.stdout.readline() == "done\n", self.output.read_text()

    def bytes_a_deal(self, wire, deals):
        """What one seat of a new table downloads through the wire, once it is seated."""
        with self._new_tables(wire.port, 1):
            self._play(0)
            before = wire.downloaded
            self._play(deals * PLAYS_IN_A_DEAL)
            return (wire.downloaded - before) / 3 / deals

    def cpu_per_move(self):
        """Of the server alone, over one deal at every table."""
        return cpu_of([self], lambda: self._play(PLAYS_IN_A_DEAL)) / MOVES_IN_A_ROUND


class StoringPeer(Peer):
    warm_up_deals = 1  # and then the first round, since each takes ten times as long

    def __init__(self, folder, database, *settings):
        super().__init__(folder, *settings, database_url=database.url)
        self.database = database

    def cpu_per_move(self):
        """Of the server and its database."""
        stored, before = self._stored_moves(), self.database.cpu_seconds()
        server = super().cpu_per_move()
        database = (self.database.cpu_seconds() - before) / MOVES_IN_A_ROUND
        # It sends a move before storing it, so each table's last may be missing from either count.
        assert abs(self._stored_moves() - stored - MOVES_IN_A_ROUND) <= IN_FLIGHT
        return server + database

    def _stored_moves(self):
        return int(self.database.query("""SELECT sum((state->>'_stateID')::int) FROM "Games\""""))
