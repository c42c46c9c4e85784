"""Asking about a position, with no stored game."""

import pytest

from tests.api.knowing import position_in, position_of
from tests.api.positions import DEAL, cards, outcome, whole_suit
from tests.game.playing import all_rules, random_game
from tests.support.processes import API_KEY
from three58.api.contract import Shape
from three58.api.validation.schemas import PositionSchema
from three58.bots.positions import examine
from three58.game.rules import PRESETS, SEATS
from three58.table.views import knowledge

ROUTES = {"exchange": "exchanges", "trump": "trump", "discard": "discards", "play": "plays"}
# Seat 1 leads, and seat 2 holds three diamonds and every spade.
PLAY = {"phase": "play", "seat": 2, "dealer": 0, "trump": "clubs", "hand": DEAL["hands"][2]}
OPENING = PLAY | {"phase": "trump", "trump": None}
POLISH = PLAY | {"rules": {"preset": "polish"}}


def ask(api, position):
    return api.post("/v1/positions", position, API_KEY)


@pytest.mark.full
def test_every_seats_position_at_every_turn_is_what_the_game_knows():
    shape, schema = Shape.named("Position"), PositionSchema()
    for seed, rules in enumerate([*all_rules(), PRESETS["polish"]]):
        for number, step in enumerate(list(random_game(rules, seed))[1:]):
            game = step.before
            for seat in {step.seat, number % 3} if game.phase == "play" else SEATS:
                position, *_ = schema.load(shape.accept(position_in(game, seat)))
                expected = knowledge(game, seat)._replace(schedule=())
                waiting = [gift.to_seat for gift in expected.exchanges if gift.returned is None]

                turn, known = examine(position)

                if seat != step.seat and seat in waiting:  # it cannot tell that it answers second
                    known = known._replace(legal_cards=(), return_due=0)
                assert known == expected
                if seat != step.seat and game.phase in ("exchange", "return"):
                    assert turn == min(waiting, default=None)
                else:
                    assert turn == step.seat


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_game_can_be_played_from_the_answers(api, nothing_stored, level):
    table, plays = api.create(scripted_deals=[DEAL], rules={"deals": 2, "twelve_wins": False}), []
    game = table.view()
    while len(game["score_sheet"]) < 1 or len(plays) < 2:
        game = table.view(game["turn"])
        position = position_of(game, plays) | {"level": level, "seed": len(plays)}

        with nothing_stored():
            report, again = (ask(api, position).json() for _ in range(2))

        assert report == again
        move = report.pop("move")
        assert report.pop("legal_contracts", None) == game["you"].get("legal_contracts")
        assert report == {
            "turn": game["turn"],
            "trick": game["trick"],
            "tricks": [seat["tricks"] for seat in game["seats"]],
            "legal_cards": game["you"]["legal_cards"],
        }
        game = table.send(game["turn"], ROUTES[game["phase"]], move).json()
        plays = [*plays, move["card"]] if "card" in move and len(plays) < 47 else []


def test_out_of_turn_there_is_nothing_to_play(api):
    report = ask(api, PLAY | {"level": "medium"}).json()

    assert report == {"turn": 1, "trick": [], "tricks": [0, 0, 0], "legal_cards": []}


def test_a_position_needs_an_api_key_where_a_verdict_does(api, open_api):
    assert outcome(api.post("/v1/positions", PLAY)) == (401, "unauthorized")
    assert open_api.post("/v1/positions", PLAY).status_code == 200


def without(*removed):
    return [card for card in PLAY["hand"] if card not in removed]


def exchange(from_seat, to_seat, given, returned):
    seats = {"from_seat": from_seat, "to_seat": to_seat}
    return {"exchanges": [seats | {"given": cards(given), "returned": cards(returned)}]}


def test_a_dealer_chooses_from_six_cards_among_the_contracts_that_it_has_left(api):
    choosing = {"phase": "trump", "trump": None, "dealer": 2, "hand": cards("C2 C4 D3 H2 S3 S5")}
    position = POLISH | choosing | {"contracts_left": ["misere", "clubs"], "level": "medium"}

    report = ask(api, position).json()

    assert (report["legal_contracts"], report["move"]) == (["clubs", "misere"], {"misere": True})


@pytest.mark.parametrize(("left", "last"), [(None, "pass"), (1, "pass"), (0, "no_trump")])
def test_a_pass_is_legal_while_one_is_left(api, left, last):
    position = OPENING | {"rules": {"preset": "bulgarian"}, "dealer": 2, "passes_left": left}

    assert ask(api, position).json()["legal_contracts"][-1] == last


def test_a_receiver_is_told_how_many_to_return_and_from_which_cards(api):
    hand = ["C2", "H2", "D2", *PLAY["hand"]]
    position = POLISH | {"phase": "return", "hand": hand} | exchange(0, 2, "C2 D2 H2", "")

    report = ask(api, position | {"level": "medium"}).json()

    assert (report["turn"], report["return_due"]) == (2, 1)
    assert {*hand} - {*report["legal_cards"]} == {"DK", "H2"}
    assert report["move"] == {"cards": ["D2"]}


IMPOSSIBLE = {
    "The ace of spades is there twice": PLAY | {"plays": ["SA"]},
    "hold 16 cards here, not 15": PLAY | {"hand": without("SA")},
    "hold 15 cards here, not 16": PLAY | {"plays": ["H2", "H3"]},
    "Player 3 could not have played the ace of spades while holding the six of diamonds": PLAY
    | {"plays": ["D5", "SA"], "hand": without("SA")},
    "Player 1 could not have played the two of clubs while holding the two of diamonds": PLAY
    | {"plays": cards("D5 D6 C2 D2"), "hand": without("D6")},
    "Player 3 could not have played the six of diamonds while holding the king of diamonds": PLAY
    | {"rules": {"must_overtake": True}, "plays": ["D8", "D6"], "hand": without("D6")},
    "Player 3 could not have played the six of diamonds while holding the two of spades": PLAY
    | {"trump": "spades", "plays": ["H2", "D6"], "hand": without("D6")},
    # Seat 0 has no diamond and no trump, so it would need sixteen of the thirteen hearts.
    "cannot be shared out": PLAY | {"plays": cards("D5 D6 H2"), "hand": without("D6")},
    "needs trump, no_trump or misere": PLAY | {"trump": None},
    "cannot have no_trump": PLAY | {"trump": None, "no_trump": True},
    "cannot have misere": PLAY | {"trump": None, "misere": True},
    "cannot have trump": OPENING | {"trump": "clubs"},
    "only one of trump": PLAY | {"rules": {"no_trump": True}, "no_trump": True},
    "no return of cards": PLAY | {"phase": "return", "rules": {"preset": "bulgarian"}},
    "no exchange of cards": POLISH | {"phase": "exchange", "trump": None, "misere": True},
    "cannot have exchanges": PLAY | {"rules": {"exchange": "none"}} | exchange(2, 0, "C2", "SA"),
    "cannot have contracts_left": OPENING | {"contracts_left": ["clubs"]},
    "has misère, which": OPENING
    | {"rules": {"each_contract_once": True}, "contracts_left": ["misere"]},
    "at most 0": OPENING | {"passes_left": 1},
    "hold 6 cards here, not 16": POLISH | {"phase": "trump", "trump": None, "dealer": 2},
    "hold 17 cards here, not 16": POLISH | {"phase": "return"} | exchange(0, 2, "C2", ""),
    "unanswered only": POLISH | {"phase": "exchange"} | exchange(0, 2, "C2", ""),
    "shown_cards has the wrong number": POLISH,
    "Player 3 could not have played the two of spades while holding the six of diamonds": PLAY
    | {"rules": {"trump_lead": "once_broken"}, "dealer": 1, "trump": "spades"}
    | {"plays": ["S2"], "hand": without("S2")},
    "cannot have plays": OPENING | {"plays": ["H2"]},
    "cannot have discards": PLAY | {"discards": cards("C2 C3 C4 C5")},
    "cannot have gifts_due": PLAY | {"gifts_due": [{"to_seat": 0, "count": 1}]},
    "discards has the wrong number": PLAY | {"dealer": 2, "discards": ["C2"]},
    "only 48 plays": PLAY
    | {"hand": [], "plays": [card for suit in "CDHS" for card in whole_suit(suit)]},
    "either gives or receives": OPENING | exchange(0, 1, "C2", "C3"),
    "More cards are due": OPENING
    | {"phase": "exchange", "gifts_due": [{"to_seat": seat, "count": 9} for seat in (0, 1)]},
    "same suit": OPENING | exchange(2, 0, "C2", "SA"),
    "has the two of spades, which it parted with": OPENING | exchange(2, 0, "S2", "SA"),
    "got the ace of clubs, but": OPENING | exchange(2, 0, "C2", "CA"),
    "Player 3 cannot have had the ace of spades": PLAY | {"shown_cards": ["SA"]},
    "The ace of clubs was shown, but": PLAY
    | {"dealer": 2, "kitty": cards("S2 S3 S4 S5"), "shown_cards": ["CA"]},
}


@pytest.mark.parametrize("cause", IMPOSSIBLE)
def test_a_position_that_cannot_have_arisen_is_told_why(api, cause):
    refused = ask(api, IMPOSSIBLE[cause] | {"level": "strong"})

    assert outcome(refused) == (422, "invalid_position")
    assert cause in refused.json()["detail"]
