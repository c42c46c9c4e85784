"""A table of three players for any SDK. Seat 1 long polls, and the others stream."""

import random
from urllib.parse import urlsplit

from tests.clients.building import HERE, program
from tests.clients.wire import Wire
from tests.support.client import Api, choose
from tests.support.processes import eventually

RUNNERS = {
    "js": lambda: [program("node"), HERE / "runners/runner.mjs"],
    "dart": lambda: [program("dartvm"), HERE / "runners/runner.dart"],
}
METHODS = {
    "exchanges": "exchange",
    "returns": "returnCards",
    "trump": "nameTrump",
    "no-trump": "nameNoTrump",
    "misere": "nameMisere",
    "pass": "passDeal",
    "discards": "discard",
    "plays": "play",
}
PLAYS, STREAMS, POLLS = r"POST \S+/plays", r"GET \S+/stream", r"GET \S+/events"
FIRST_SEAT_DEALS = {"deals": 1, "first_dealer": "first_seat"}


class Scene:
    """Three players, whose SDK reaches a service through a wire."""

    def __init__(self, runner, running, url, key):
        self.runner, self.key, self.rng = runner, key, random.Random(0)
        self.running = running
        self.api, self.wire = running(Api(url)), running(Wire(urlsplit(url).port))
        self.client = {"url": self.wire.url, "streaming": True, "silence_ms": 30_000}

    def open(self, call, body, **client):
        return self.runner.open(call, body, **self.client | client)

    def own_wire(self, seat, **client):
        """Put one seat's table on a wire of its own, and return that."""
        wire, old = self.running(Wire(self.wire.target_port)), self.tables[seat]
        old.call("close")
        client = {"url": wire.url, "streaming": seat != 1} | client
        self.tables[seat] = self.open("resume", {"id": old.id, "token": old.token}, **client)
        self.tables[seat].reach("live")
        return wire

    def create(self, **body):
        seats = [{"name": "Ayşe"}, {"kind": "open"}, {"kind": "open"}]
        body = {"seats": seats, "rules": {"deals": 1}} | body
        self.tables = [self.open("create", body, api_key=self.key)]
        self.tables[0].call("sitDown")
        return self.tables[0]

    def seat(self, **body):
        join = {"invite_code": self.create(**body).game["invite_code"]}
        self.tables += [self.open("join", join, streaming=False), self.open("join", join)]
        self.settle()

    def read(self, table, path="", **query):
        return self.api.get(f"/v1/games/{table.id}{path}", table.token, **query).json()

    def settle(self):
        """Wait until every table has the newest Game that any has."""
        eventually(lambda: len({table.game["version"] for table in self.tables}) == 1)
        return self.tables[0].game

    def on_turn(self):
        return self.tables[self.settle()["turn"]]

    def move(self):
        table = self.on_turn()
        route, body = choose(table.game, self.rng)
        table.call(METHODS[route], *body.values())

    def bytes_a_deal(self, deals):
        """What a seat downloads, with headers, by stream and by long poll."""
        wires, last = [self.own_wire(seat) for seat in (0, 1)], self.settle()["deal"] + deals
        before = [wire.downloaded for wire in wires]
        while (game := self.settle())["deal"] < last and "result" not in game:
            self.move()
        return [(wire.downloaded - b) / deals for wire, b in zip(wires, before, strict=True)]

    def play_until(self, phase):
        while self.settle()["phase"] != phase:
            self.move()

    def operate(self, route, body=None):
        response = self.api.post(f"/v1/games/{self.tables[0].id}/{route}", body, self.key)
        assert response.ok, response.text
        return response

    def catch_up(self):
        """Wait until every table has the service's Game."""
        eventually(lambda: all(table.game == self.read(table) for table in self.tables))
        return self.tables[0].game

    def countdowns(self):
        """Whether a turn's countdown is running, and whether a break's is."""
        self.catch_up()
        (running,) = {
            (table.call("secondsLeft") is not None, table.call("breakSecondsLeft") is not None)
            for table in self.tables
        }
        return running

    def sandbox(self, route, **body):
        response = self.api.session.post(
            f"{self.api.url}/v1/sandbox/{route}",
            json=body,
            headers={"Authorization": f"Bearer {self.key}"},
            timeout=60,
        )
        assert response.ok, response.text

    def fault(self, operation, fault, count=1):
        self.sandbox("faults", operation=operation, fault=fault, count=count)

    def check(self):
        """Each table has the service's Game, and has heard each event once and in order."""
        for table in self.tables:
            self.check_table(table)

    def check_table(self, table):
        game = self.read(table)
        events = self.read(table, "/events", after=table.first["version"], limit=1000)["events"]
        eventually(lambda: len(table.heard["event"]) >= len(events) and table.game == game)
        assert [without_game(event) for event in table.heard["event"]] == events
        versions = [each["version"] for each in table.heard["game"]]
        assert versions == sorted(versions)
        assert not table.heard["reset"]

    def check_games(self):
        """Every Game that came with an event is the one that a plain read gives."""
        for table in self.tables:
            games = [event["game"] for event in table.heard["event"] if "game" in event]
            assert games
            for game in games:
                assert game == self.read(table, version=game["version"])


def without_game(event):
    return {name: value for name, value in event.items() if name != "game"}
