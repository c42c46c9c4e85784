"""Real games for Schemathesis to aim at, and what each operation needs in order to succeed.

For a new phase, add to `PHASES`. For a new operation that needs a game, add to `NEEDS`.
"""

from collections.abc import Callable
from typing import NamedTuple

from tests.support.client import Table
from tests.support.deals import CLAIMABLE, whole_deal
from tests.support.processes import API_KEY

# The cards are scripted and the moves seeded, so that each phase is sure to come.
_TWO_DEALS = {
    "rules": {"deals": 2, "twelve_wins": False},
    "scripted_deals": [whole_deal(1), whole_deal(2)],
}
_ONE_DEAL = {
    "rules": {"deals": 1, "no_trump": True, "misere": True, "passes": 9},
    "scripted_deals": [whole_deal(1)],
}
_CHOSEN_RETURN = {"exchange_time": "after_contract", "trump_return": "chosen"}

# The NewGame that is played until it reaches each phase.
PHASES = {
    "waiting": {"seats": [{}, {}, {"kind": "open"}]},
    "exchange": _TWO_DEALS,
    "return": {
        "rules": _CHOSEN_RETURN | {"twelve_wins": False},
        "scripted_deals": list(map(whole_deal, range(1, 13))),
    },
    "trump": _ONE_DEAL,
    "discard": _ONE_DEAL,
    "play": _ONE_DEAL,
    "finished": _ONE_DEAL,
}
# Games that only a few operations need, each with the phase that it is played to.
_SPECIAL = {
    "claimable": ({"record": CLAIMABLE}, "play"),  # the dealer is on lead, and sure of every trick
    "break": (_TWO_DEALS | {"break_seconds": 300}, "break"),
    "held": ({"hold": "start", "seats": [{}, {}, {"kind": "bot"}]}, "waiting"),
}


def operator(table):
    return API_KEY


def player(table):
    """The seat on turn, or else the first, as far as we hold any."""
    return table.tokens.get(table.view().get("turn"), next(iter(table.tokens.values()), API_KEY))


def anyone(table):
    return table.rng.choice([API_KEY, table.spectator, *table.tokens.values()])


def anyone_seated(table):
    return table.rng.choice([*table.tokens.values()] or [API_KEY])


def refusal_of_an_offer(table):
    """An offer is made first, so that there is one to refuse."""
    table.api.post(f"{table.path}/offers", {"kind": "pause"}, anyone_seated(table))
    return {"accept": False}


def legal_move(table):
    game = table.view()
    return table.next_move(game)[2] if game["turn"] in table.tokens else None


def invitation(table):
    """The code as it is now, since it may have been replaced."""
    code = table.tokens and table.view(min(table.tokens)).get("invite_code")
    return {"invite_code": code} if code else None


class Needs(NamedTuple):
    phase: str | None = None  # in which it succeeds; None is any
    token: Callable[[Table], str] = anyone
    body: Callable[[Table], dict | None] | None = None  # where a generated one would hardly do
    path: tuple[tuple[str, object], ...] = ()  # path parameters other than `id`
    phases: tuple[str, ...] = tuple(PHASES)  # in which it is tried


# Where each success uses up a game: one in the exchange takes a whole deal to replace.
_CHEAP = ("waiting", "trump", "play", "finished")

NEEDS = {
    "getGame": Needs(),
    "listEvents": Needs(),
    "streamEvents": Needs(),
    "getRecord": Needs("finished"),
    "getHint": Needs("play", player),
    "getAnalysis": Needs("finished", path=(("n", 1),)),
    "deleteGame": Needs("trump", operator),
    "joinGame": Needs("waiting", operator, invitation),
    "fillWithBots": Needs("waiting", player),
    "leaveGame": Needs("waiting", player, phases=_CHEAP),
    "askForRematch": Needs("finished", player),
    "replaceSeatToken": Needs("waiting", operator, path=(("seat", 0),)),
    "removePlayer": Needs("waiting", operator, path=(("seat", 0),), phases=_CHEAP),
    "abortGame": Needs("trump", operator, phases=_CHEAP),
    "renewInvite": Needs("waiting", player),
    "addSpectatorToken": Needs("waiting", operator),
    "comeBack": Needs("play", player),
    "getRematchSeat": Needs("finished", player),
    "lookUpInvite": Needs("waiting", operator, invitation),
    "getPresence": Needs(),
    "exchangeCards": Needs("exchange", player, legal_move),
    "nameTrump": Needs("trump", player, legal_move),
    "nameNoTrump": Needs("trump", player, lambda table: {"expected_version": None}),
    "nameMisere": Needs("trump", player, phases=_CHEAP),
    "passDeal": Needs("trump", player, phases=_CHEAP),
    "returnCards": Needs("return", player, legal_move),
    "discardCards": Needs("discard", player, legal_move),
    "claimTricks": Needs("claimable", player, phases=("claimable", "finished")),
    "makeOffer": Needs("trump", player, lambda table: {"kind": "end"}, phases=_CHEAP),
    "answerOffer": Needs("trump", player, refusal_of_an_offer),
    "resumeGame": Needs("play", player),
    "declineRematch": Needs("finished", anyone_seated),
    "getAudit": Needs(token=operator),
    "playCard": Needs("play", player, legal_move),
    "sayReady": Needs("trump", player, phases=("break", "waiting", "finished")),
    "sendReaction": Needs("trump", player, lambda table: {"reaction": "wow"}, phases=_CHEAP),
    "holdGame": Needs("trump", operator, phases=_CHEAP),
    "releaseGame": Needs("held", operator, phases=("held", "trump", "finished")),
    "seatSubstitute": Needs("held", operator, path=(("seat", 2),), phases=("held", "trump")),
}


class LiveGames:
    def __init__(self, api):
        self.api = api
        self.by_id = {}
        self._by_phase = {}

    def in_phase(self, phase):
        if phase not in self._by_phase:
            body, wanted = _SPECIAL.get(phase) or (PHASES[phase], phase)
            table = self.api.create(hints=True, offers=True, reactions=["wow"], **body)
            assert table.play(until=lambda game: game["phase"] == wanted)["phase"] == wanted
            self._by_phase[phase] = self.by_id[table.id] = table
        return self._by_phase[phase]

    def adopt(self, seating):
        """Keep the tokens of a game that Schemathesis made, for the links that lead from it."""
        table = Table(self.api, seating)
        self.by_id.setdefault(table.id, table).tokens.update(table.tokens)
        self.changed(table.id)

    def replace_token(self, game_id, seat, token):
        self.by_id[game_id].tokens[seat] = token

    def look_at(self, table):
        """The game as it is now, or None once it is deleted."""
        response = self.api.get(table.path, API_KEY)
        return response.json() if response.ok else None

    def changed(self, game_id):
        """Forget the tokens of those who left. Stop offering a game that lost one, or its phase."""
        if (table := self.by_id.get(game_id)) is None:
            return
        game = self.look_at(table) or {"phase": None, "seats": []}
        left = table.tokens.keys() - {s["seat"] for s in game["seats"] if s["kind"] == "human"}
        for seat in left:
            del table.tokens[seat]
        for phase, offered in list(self._by_phase.items()):
            if offered is table and (left or game["phase"] != phase or "held" in game):
                del self._by_phase[phase]
