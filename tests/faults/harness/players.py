"""The load: a fixed number of tables, each playing one game after another."""

import contextlib
import itertools
import random
import threading
import time
from typing import NamedTuple

from tests.faults.harness.clients import PATIENCE_SECONDS, Client, GaveUp, TooLate
from tests.support.client import choose
from tests.support.processes import API_KEY

HUMAN, OPEN, BOT = {}, {"kind": "open"}, {"kind": "bot"}


class Plan(NamedTuple):
    seats: list[dict]
    deals: int = 1
    turn_seconds: int | None = None
    followed: bool = False
    rematch: bool = False


PLANS = (
    Plan([HUMAN, HUMAN, HUMAN], rematch=True),
    Plan([HUMAN, HUMAN, HUMAN], turn_seconds=1, followed=True),
    Plan([HUMAN, OPEN, OPEN], deals=3),
    Plan([HUMAN, HUMAN, BOT | {"level": "strong"}], followed=True),
    Plan([HUMAN, HUMAN, HUMAN], deals=3),
    Plan([HUMAN | {"player_id": "regular"}, OPEN, BOT], turn_seconds=2, rematch=True),
    Plan([HUMAN, OPEN, HUMAN], deals=2, followed=True),
    Plan([HUMAN, HUMAN, HUMAN], deals=2, rematch=True),
)


class Players:
    """Plays while it is entered. Leaving it finishes the games that have begun."""

    def __init__(self, urls, ledger, tables, pause):
        self._urls, self._ledger, self._count, self._pause = urls, ledger, tables, pause
        self._closing, self._abandoned = threading.Event(), threading.Event()

    def __enter__(self):
        self._tables = [self.spawn(self._keep_playing, number) for number in range(self._count)]
        return self

    def __exit__(self, kind, *_):
        self._closing.set()
        if kind:
            self._abandoned.set()
            return
        for table in self._tables:
            table.join()

    def spawn(self, work, *arguments):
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
        for plan in itertools.islice(itertools.cycle(PLANS), first, None):
            if self._closing.is_set():
                return
            body = {"seats": plan.seats, "rules": {"deals": plan.deals}}
            seating = client.write("/v1/games", body | {"turn_seconds": plan.turn_seconds}, API_KEY)
            game_id, follower = seating["game"]["id"], None
            if plan.followed:
                streamed = self._ledger.games[game_id].streamed = []
                path, spectator = f"/v1/games/{game_id}", seating["spectator_token"]
                follower = self.spawn(Client.follow, path, spectator, streamed)
            join = {"invite_code": seating.get("invite_code")}
            joins = [client.write("/v1/joins", join) for _ in range(plan.seats.count(OPEN))]
            self.play(client, seating, *joins)
            if follower:
                follower.join()
            if plan.rematch:
                self.play(client, *ask_for_rematch(client, game_id, tokens_in(seating, *joins)))

    def play(self, client, *seatings):
        table = Table(client, seatings[-1]["game"], tokens_in(*seatings))
        while table.game["phase"] != "finished" and not self._abandoned.is_set():
            self._closing.wait(self._pause)
            table.advance()


def tokens_in(*seatings):
    return {each["seat"]: each["token"] for seating in seatings for each in seating["seat_tokens"]}


def ask_for_rematch(client, game_id, tokens):
    path = f"/v1/games/{game_id}/rematch"
    seatings = [client.write(path, {}, token, seat) for seat, token in tokens.items()]
    client.ledger.games[game_id].rematches = [seating["game"]["id"] for seating in seatings]
    return seatings


def _legal(hand, game):
    """By the default rules. To ask the service before each card would halve the writes."""
    suits = (game["trick"][0]["card"][0], game["trump"][0].upper()) if game["trick"] else ()
    return next(filter(None, ([card for card in hand if card[0] == s] for s in suits)), hand)


class Table:
    """The people at one game."""

    def __init__(self, client, game, tokens):
        self.game, self._client, self._tokens = game, client, tokens
        self._path, self._rng = f"/v1/games/{game['id']}", random.Random()
        self._hands = {}  # by deal and seat, from the answer to that seat's last card
        self._dozed = False

    def advance(self):
        seat, clocked = self.game["turn"], "deadline" in self.game
        if seat not in self._tokens:
            self._await_worker()
        elif clocked and not self._dozed and self.game["phase"] == "play":
            self._dozed = True
            self._await_worker()
        elif clocked:
            self._race_clock(seat)
        elif hand := self._hands.get((self.game["deal"], seat)):
            self._move(seat, "plays", {"card": self._rng.choice(_legal(hand, self.game))})
        else:
            self._move(seat, *choose(self._read(seat), self._rng))

    def _race_clock(self, seat):
        if (game := self._read(seat))["turn"] == seat:
            route, body = choose(game, self._rng)
            with contextlib.suppress(TooLate):
                self._move(seat, route, body | {"expected_version": game["version"]})

    def _move(self, seat, route, body):
        """With no clock there is no `expected_version`, so only the key stops a double."""
        game = self._client.write(f"{self._path}/{route}", body, self._tokens[seat], seat)
        if route == "plays" and game["deal"] == self.game["deal"]:
            self._hands[game["deal"], seat] = game["you"]["hand"]
        self.game = game

    def _read(self, seat):
        self.game = self._client.get(self._path, self._tokens[seat])
        return self.game

    def _await_worker(self):
        path = f"{self._path}/events?after={self.game['version']}&wait=5&with_game=true"
        token, deadline = next(iter(self._tokens.values())), time.monotonic() + PATIENCE_SECONDS
        while not (events := self._client.get(path, token)["events"]):
            if time.monotonic() > deadline:
                raise GaveUp(f"the worker made no move in {self._path} for {PATIENCE_SECONDS} s")
        self.game = events[-1]["game"]
