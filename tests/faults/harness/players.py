"""The load: a fixed number of tables, each playing one game after another."""

import itertools
import random
import threading
import time

from tests.faults.harness.clients import PATIENCE_SECONDS, Client, GaveUp
from tests.support.client import choose
from tests.support.processes import API_KEY

TABLES = 8
PAUSE_SECONDS = 0.12
LAST_PAUSE_SECONDS = 0.03  # once the faults are over

HUMAN, OPEN, BOT = {}, {"kind": "open"}, {"kind": "bot"}
LINEUPS = (
    [HUMAN, HUMAN, HUMAN],
    [HUMAN, BOT, BOT],
    [HUMAN, OPEN, OPEN],
    [HUMAN | {"player_id": "regular"}, OPEN, BOT],
)


class Players:
    """Plays while it is entered. Leaving it finishes the games that have begun."""

    def __init__(self, urls, ledger):
        self._urls, self._ledger = urls, ledger
        self._closing, self._abandoned = threading.Event(), threading.Event()

    def __enter__(self):
        self._tables = [self._spawn(self._keep_playing, number) for number in range(TABLES)]
        return self

    def __exit__(self, kind, *_):
        self._closing.set()
        if kind:
            self._abandoned.set()
            return
        for table in self._tables:
            table.join()

    def _spawn(self, work, *arguments):
        def run():
            try:
                with Client(self._urls, self._ledger) as client:
                    work(client, *arguments)
            except Exception as error:
                self._ledger.problems.append(f"a client stopped: {error!r}")

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        return thread

    def _keep_playing(self, client, first):
        for number in itertools.count(first):
            if self._closing.is_set():
                return
            body = {
                "seats": LINEUPS[number % len(LINEUPS)],
                "rules": {"deals": 1 + number // 3 % 2},
            }
            seating = client.write("/v1/games", body, API_KEY)
            game_id, spectator = seating["game"]["id"], seating["spectator_token"]
            path, follower = f"/v1/games/{game_id}", None
            if first % 2:
                streamed = self._ledger.games[game_id].streamed = []
                follower = self._spawn(Client.follow, path, spectator, streamed)
            seated = seating["seat_tokens"]
            for _ in range(body["seats"].count(OPEN)):
                time.sleep(PAUSE_SECONDS)
                joined = client.write("/v1/joins", {"invite_code": seating["invite_code"]})
                seated += joined["seat_tokens"]
            self._play(client, path, {each["seat"]: each["token"] for each in seated}, spectator)
            if follower:
                follower.join()

    def _play(self, client, path, tokens, spectator):
        """With no `expected_version`, so that only its key keeps a retry from counting twice."""
        game, rng = client.get(path, spectator), random.Random()
        while game["phase"] != "finished" and not self._abandoned.is_set():
            time.sleep(LAST_PAUSE_SECONDS if self._closing.is_set() else PAUSE_SECONDS)
            if (seat := game["turn"]) in tokens:
                route, body = choose(client.get(path, tokens[seat]), rng)
                game = client.write(f"{path}/{route}", body, tokens[seat], seat)
            else:
                _await_bot(client, path, spectator, game["version"])
                game = client.get(path, spectator)


def _await_bot(client, path, token, version):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while client.get(f"{path}/events", token, after=version, wait=5)["version"] == version:
        if time.monotonic() > deadline:
            raise GaveUp(f"no bot moved in {path} for {PATIENCE_SECONDS} s")
