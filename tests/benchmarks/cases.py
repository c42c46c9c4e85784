"""How the `operations` benchmark calls each operation of the contract: one line for each."""

import random
from typing import NamedTuple

from tests.support.client import Table, choose
from tests.support.processes import API_KEY

SEAT, OTHER_SEAT, KEY, NOBODY = "seat", "other seat", "key", "nobody"


class Scene(NamedTuple):
    table: Table
    view: dict  # of the seat on turn, or else of seat 0
    record: dict  # of a whole game as long as this one

    @property
    def seat(self):
        return self.view["you"]["seat"]


class Case(NamedTuple):
    stage: str = "play"  # see `Stages`
    caller: str = SEAT
    send: object = None  # the body or the query, or a function from a `Scene` to it
    first: object = None  # a function that prepares the `Scene`


def legal(scene):
    return choose(scene.view, random.Random(0))[1]


def invite(scene):
    return {"invite_code": scene.table.seating["invite_code"]}


def halfway(scene):
    return {"version": scene.view["version"] // 2}


def last_page_with_game(scene):
    return {"after": max(0, scene.view["version"] - 1_000), "limit": 1_000, "with_game": "true"}


def offer_a_pause(scene):
    assert scene.table.send(scene.seat, "offers", {"kind": "pause"}).ok


def pause(scene):
    offer_a_pause(scene)
    for seat in {0, 1, 2} - {scene.seat}:
        assert scene.table.send(seat, "offers/answer", {"accept": True}).ok


def join(scene):
    assert scene.table.api.post("/v1/joins", invite(scene)).ok


def hold(scene):
    assert scene.table.api.post(f"{scene.table.path}/hold", token=API_KEY).ok


def leave(scene):
    assert scene.table.send(scene.seat, "leave").ok


def rematch(scene):
    assert scene.table.send(scene.seat, "rematch", {}).ok


HAND = [suit + rank for suit in "CDHS" for rank in "259Q"]
POSITION = {"phase": "play", "seat": 1, "dealer": 0, "trump": "spades", "hand": HAND}

# A name is an operation's id. Words after it tell several cases of one operation apart.
CASES = {
    "playCard": Case("play", SEAT, legal),
    "exchangeCards": Case("exchange", SEAT, legal),
    "returnCards": Case("return", SEAT, legal),
    "nameTrump": Case("trump", SEAT, legal),
    "nameNoTrump": Case("trump"),
    "nameMisere": Case("trump"),
    "passDeal": Case("trump"),
    "discardCards": Case("discard", SEAT, legal),
    "claimTricks": Case("claim"),
    "makeOffer": Case("play", SEAT, {"kind": "pause"}),
    "answerOffer": Case("play", OTHER_SEAT, {"accept": True}, offer_a_pause),
    "resumeGame": Case(first=pause),
    "comeBack": Case(),
    "sayReady outside a break": Case(),
    "sendReaction": Case("play", SEAT, {"reaction": "wow"}),
    "leaveGame": Case(),
    "getGame": Case(),
    "getGame at a past version": Case("play", SEAT, halfway),
    "getPresence": Case(),
    "listEvents": Case("play", SEAT, {"limit": 1_000}),
    "listEvents with the Game": Case("play", SEAT, last_page_with_game),
    "streamEvents": Case("finished", SEAT, {"after": 0, "seconds": 1}),
    "getRecord": Case("finished"),
    "getHint": Case(),
    "getAnalysis": Case("finished"),
    "askForRematch": Case("finished"),
    "getRematchSeat": Case("finished", first=rematch),
    "declineRematch": Case("finished", OTHER_SEAT, first=rematch),
    "lookUpInvite": Case("waiting", NOBODY, invite),
    "joinGame": Case("waiting", NOBODY, invite),
    "joinGame in the last seat": Case("waiting", NOBODY, invite, join),
    "renewInvite": Case("waiting"),
    "addSpectatorToken": Case("waiting", KEY),
    "fillWithBots": Case("waiting", SEAT, {"level": "medium"}),
    "createGame": Case("play", NOBODY),
    "createGame from a record": Case("play", NOBODY, lambda scene: {"record": scene.record}),
    "judgeRecord": Case("play", NOBODY, lambda scene: scene.record),
    "judgePosition": Case("play", NOBODY, POSITION | {"level": "medium"}),
    "listPresets": Case("play", NOBODY),
    "getHealth": Case("play", NOBODY),
    "getReadiness": Case("play", NOBODY),
    "getContract": Case("play", NOBODY),
    "getDocs": Case("play", NOBODY),
    "getWebTable": Case("play", NOBODY),
    "makeIdempotencyKey": Case("play", NOBODY),
    "getServiceInfo": Case("play", NOBODY),
    "getMetrics": Case("play", KEY),
    "listGames": Case("play", KEY, {"status": "playing"}),
    "listResults": Case("play", KEY),
    "getAudit": Case("finished", KEY, {"limit": 1_000}),
    "replaceSeatToken": Case("play", KEY),
    "removePlayer": Case("play", KEY),
    "seatSubstitute": Case("play", KEY, {"name": "Deniz"}, leave),
    "holdGame": Case("play", KEY),
    "releaseGame": Case("play", KEY, first=hold),
    "abortGame": Case("play", KEY),
    "deleteGame": Case("finished", KEY),
    "erasePlayer": Case("play", KEY, {"player_id": "a player with no games"}),
}
