"""The load: a fixed number of tables, each playing one game after another."""

import itertools
import random
import threading
import time
import traceback
from typing import ClassVar, NamedTuple

from tests.faults.harness import backend
from tests.faults.harness.clients import PATIENCE_SECONDS, RETRY_SECONDS, Client, GaveUp, TooLate
from tests.faults.harness.ledger import UNREPLICATED_SECONDS
from tests.support.client import choose
from tests.support.deals import CLAIMABLE
from tests.support.processes import API_KEY

HUMAN, OPEN, BOT = {}, {"kind": "open"}, {"kind": "bot"}
BEHIND_SECONDS = 15  # for which reads may lack an acknowledged move


class Plan(NamedTuple):
    seats: list[dict]
    deals: int = 1
    turn_seconds: int | None = None
    followed: bool = False
    rematch: bool = False
    # The first seat's person is erased, and gets a substitute. Otherwise they go after the game.
    erases_in_play: bool = False
    offers: bool = False  # and then it claims, takes back, pauses and spends a bank
    break_seconds: int | None = None
    holds: bool = False  # and then its players also react, and end each break with `ready`


PLANS = (
    Plan([HUMAN, HUMAN, HUMAN], rematch=True),
    Plan([HUMAN, HUMAN, HUMAN], turn_seconds=1, followed=True),
    Plan([HUMAN, OPEN, OPEN], deals=3),
    Plan([HUMAN, HUMAN, BOT | {"level": "strong"}], followed=True),
    Plan([HUMAN, HUMAN, HUMAN], deals=3, break_seconds=300, holds=True),
    Plan([HUMAN, HUMAN | {"player_id": "regular"}, BOT], turn_seconds=2, rematch=True),
    Plan([HUMAN, OPEN, HUMAN], deals=2, followed=True, break_seconds=1),
    Plan([HUMAN, HUMAN, HUMAN], deals=2, rematch=True),
    Plan([HUMAN, OPEN, HUMAN], erases_in_play=True),
    Plan([HUMAN, HUMAN, HUMAN], turn_seconds=1, followed=True, offers=True),
)


class Players:
    """Plays while it is entered. Leaving it finishes the games that have begun.

    Play stops at the first problem, since what follows a loss says little.
    """

    def __init__(self, urls, ledger, tables, pause):
        self._urls, self._ledger, self._count, self._pause = urls, ledger, tables, pause
        self._closing, self._threads = threading.Event(), []

    def __enter__(self):
        for number in range(self._count):
            self.spawn(self._keep_playing, number)
        return self

    def __exit__(self, kind, *_):
        self._closing.set()
        if kind:
            self._ledger.problems.append("the run was cut short")
            return
        for thread in self._threads:  # which grows meanwhile
            thread.join()

    def spawn(self, work, *arguments):
        def run():
            try:
                with Client(self._urls, self._ledger) as client:
                    work(client, *arguments)
            except Exception:
                self._ledger.problems.append(f"a client stopped: {traceback.format_exc()}")

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        self._threads.append(thread)
        return thread

    def _keep_playing(self, client, first):
        for plan in itertools.islice(itertools.cycle(PLANS), first, None):
            if self._closing.is_set() or self._ledger.problems:
                return
            self._carry_out(client, plan)

    def _carry_out(self, client, plan):
        seats = [seat or backend.new_person() for seat in plan.seats]
        body = {"seats": seats, "rules": {"deals": plan.deals}, "turn_seconds": plan.turn_seconds}
        if plan.offers:
            body |= {"offers": True, "bank_seconds": 3_600, "rules": None, "record": CLAIMABLE}
        if plan.break_seconds:
            body["break_seconds"] = plan.break_seconds
            body["rules"]["twelve_wins"] = False  # or the game might end before its first break
        if plan.holds:
            body |= TableWithHolds.SETTINGS
        seating = client.write("/v1/games", body, API_KEY)
        game_id, follower = seating["game"]["id"], None
        account = self._ledger.games[game_id]
        account.names = [seat["name"] for seat in seats if "name" in seat]
        if plan.followed:
            account.streamed = []
            path, spectator = f"/v1/games/{game_id}", seating["spectator_token"]
            follower = self.spawn(Client.follow, path, spectator, account.streamed)
        join = {"invite_code": seating.get("invite_code")}
        seatings = [seating, *(client.write("/v1/joins", join) for _ in range(seats.count(OPEN)))]
        tokens = tokens_in(*seatings)
        erasure = game_id, seats[0], tokens[0]
        kind = TableWithOffers if plan.offers else TableWithHolds if plan.holds else Table
        table = kind(client, seatings[-1]["game"], tokens)
        if plan.erases_in_play:
            self._play(table, lambda game: game["phase"] == "play")
            account.leaver = 0
            backend.erase(client, *erasure)
            table.leave(0)
            self.spawn(backend.delete_a_game)
            self._play(table, lambda game: game["seats"][0]["cards_held"] <= 8)
            table.substitute(0, person := backend.new_person())
            account.names.append(person["name"])
        self._play(table)
        last_move = client.last_write
        if follower:
            follower.join()
        if plan.rematch and not self._ledger.problems:
            self.play(client, *ask_for_rematch(client, game_id, tokens))
        if not (plan.erases_in_play or self._ledger.problems):
            self.spawn(backend.revisit, *last_move, *erasure)

    def play(self, client, *seatings):
        self._play(Table(client, seatings[-1]["game"], tokens_in(*seatings)))

    def _play(self, table, until=lambda game: False):
        while not (table.is_over() or until(table.game) or self._ledger.problems):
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
        self.game, self._client, self._tokens = game, client, dict(tokens)
        self._path, self._rng = f"/v1/games/{game['id']}", random.Random()
        self._hands = {}  # by deal and seat, from the answer to that seat's last card
        self._dozed, self._acknowledged = False, game["version"]

    def leave(self, seat):
        del self._tokens[seat]
        self._read(min(self._tokens))

    def substitute(self, seat, person):
        """The seat's bot may be about to move, and must then not."""
        seating = self._client.write(f"{self._path}/seats/{seat}/player", person, API_KEY, seat)
        self._tokens |= tokens_in(seating)
        self.game, self._acknowledged = seating["game"], seating["game"]["version"]

    def is_over(self):
        """An end that a failover may yet take back is looked at again once that is over."""
        ledger = self._client.ledger
        while self.game["phase"] == "finished" and self._is_unconfirmed:
            time.sleep(UNREPLICATED_SECONDS)
            if not ledger.is_failing_over or ledger.problems:
                return self._read(min(self._tokens))["phase"] == "finished"
        return self.game["phase"] == "finished"

    def advance(self):
        seat, clocked = self.game.get("turn"), "deadline" in self.game
        if seat not in self._tokens:
            self._await_worker()
        elif clocked and not self._dozed and self.game["phase"] == "play":
            self._dozed = True
            self._await_worker()
        elif clocked:
            self._move_after_reading(seat)
        elif hand := self._hands.get((self.game["deal"], seat)):
            self._move(seat, "plays", {"card": self._rng.choice(_legal(hand, self.game))})
        else:
            self._move_after_reading(seat)

    def _move_after_reading(self, seat):
        if (game := self._read(seat)).get("turn") == seat:
            self._move(seat, *choose(game, self._rng))

    def _move(self, seat, route, body):
        """Where it can, it leaves out `expected_version`, so that only the key stops a double."""
        if "deadline" in self.game or self._is_unconfirmed:
            body = body | {"expected_version": self.game["version"]}
        self._write(seat, route, body)

    def _write(self, seat, route, body):
        """With no seat, it is the operator's write."""
        token = API_KEY if seat is None else self._tokens[seat]
        try:
            game = self._client.write(f"{self._path}/{route}", body, token, seat)
        except TooLate:
            self._read(seat)
            return
        if route == "plays" and game["deal"] == self.game["deal"]:
            self._hands[game["deal"], seat] = game["you"]["hand"]
        self.game, self._acknowledged = game, game["version"]

    @property
    def _is_unconfirmed(self):
        """Whether we have seen moves of the worker's since the last one that was acknowledged."""
        return self.game["version"] != self._acknowledged

    def _read(self, seat):
        """Just after a failover, one server may still read from the old primary, and be behind."""
        deadline = time.monotonic() + BEHIND_SECONDS
        while time.monotonic() < deadline:
            self.game = self._client.get(self._path, self._tokens[seat])
            if self.game["version"] >= self._acknowledged:
                return self.game
            time.sleep(RETRY_SECONDS)
        raise GaveUp(f"{self._path} lacked version {self._acknowledged} for {BEHIND_SECONDS} s")

    def _await_worker(self):
        before, seat = self.game, min(self._tokens)
        path = f"{self._path}/events?after={before['version']}&wait=5&with_game=true"
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (events := self._client.get(path, self._tokens[seat])["events"]):
            game = self._read(seat)  # a failover may have taken it back
            if any(game.get(field) != before.get(field) for field in ("version", "turn")):
                return
            if self._client.ledger.problems:
                return
            if time.monotonic() > deadline:
                raise GaveUp(f"the worker made no move in {self._path} for {PATIENCE_SECONDS} s")
        self.game = events[-1]["game"]


class TableWithHolds(Table):
    """Held before every deal and now and then within one. Its players react, and say `ready`."""

    SETTINGS: ClassVar = {"hold": "each_deal", "reactions": ["oops"]}

    def __init__(self, client, game, tokens):
        super().__init__(client, game, tokens)
        self._habits = itertools.cycle(("react", *[None] * 20, "hold", *[None] * 20))

    def advance(self):
        """The operator has the last word in one break, and the players have it in the next."""
        game = self.game
        reading = [
            s["seat"] for s in game["seats"] if game["phase"] == "break" and "ready" not in s
        ]
        if game.get("held") and not (reading and game["deal"] % 2):
            self._write(None, "release", {})
        elif reading:
            self._write(reading[0], "ready", {})
        elif (habit := next(self._habits)) == "hold":
            self._write(None, "hold", {})
        elif habit == "react":
            self._write(game["turn"], "reactions", {"reaction": "oops"})
        else:
            super().advance()


class TableWithOffers(Table):
    """Claims whenever it can. Every few cards it takes one back, pauses or thinks too long."""

    def __init__(self, client, game, tokens):
        super().__init__(client, game, tokens)
        self._habits = itertools.cycle(("take_back", *[None] * 4, "pause", *[None] * 4, "think"))

    def advance(self):
        seat, offer = self.game["turn"], self.game.get("offer")
        if offer:
            self._move(offer["waiting_for"][0], "offers/answer", {"accept": True})
        elif self.game.get("paused"):
            self._write(seat, "resume", {})
        elif (game := self._read(seat))["you"]["can_claim"]:
            self._move(seat, "claim", {})
        elif (habit := game["trick"] and next(self._habits)) in ("take_back", "pause"):
            self._move(game["trick"][0]["seat"], "offers", {"kind": habit})
        else:
            time.sleep(1.2 if habit else 0)
            self._move(seat, *choose(game, self._rng))
