import pytest

from tests.api.positions import (
    DEAL,
    DISCARD,
    OPENING,
    TRUMP,
    after,
    cards,
    outcome,
    play,
    whole_suit,
)


@pytest.fixture
def refused(nothing_stored):
    """Sends a move that must get this 409, in both languages. Returns its `legal_cards`."""

    def send(table, move, code):
        game = table.view(move[0])
        with nothing_stored():
            english = table.send(*move)
            turkish = table.send(*move, headers={"Accept-Language": "tr"})
        assert outcome(english) == outcome(turkish) == (409, code)
        problem = english.json()
        assert problem["detail"] != turkish.json()["detail"]
        assert problem["version"] == game["version"]
        assert problem["legal_cards"] == game["you"]["legal_cards"]
        return problem["legal_cards"]

    return send


# Where it can, each move also breaks the rules that are checked after its own.
@pytest.mark.parametrize(
    ("code", "before", "move", "legal"),
    [
        ("stale_version", [TRUMP], (1, "plays", {"card": "SA", "expected_version": 5}), []),
        ("wrong_phase", [], play(1, "SA"), []),
        ("wrong_phase", [TRUMP], TRUMP, DEAL["hands"][0]),
        ("wrong_phase", OPENING, DISCARD, []),
        ("not_your_turn", OPENING, play(2, "HA"), []),
        ("card_not_in_hand", [TRUMP], (0, "discards", {"cards": DEAL["kitty"]}), DEAL["hands"][0]),
        ("card_not_in_hand", [*OPENING, play(1, "D8")], play(2, "HA"), ["DK"]),
        ("must_follow_suit", [*OPENING, play(1, "DA")], play(2, "S2"), cards("D6 D7 DK")),
        (
            "must_trump",
            [*OPENING, play(1, "H2"), play(2, "S2")],
            play(0, "D9"),
            whole_suit("C")[1:],
        ),
        ("must_overtake", [*OPENING, play(1, "D8")], play(2, "D7"), ["DK"]),
    ],
)
def test_a_move_gets_the_first_refusal_that_applies(api, refused, code, before, move, legal):
    assert refused(after(api, *before, must_overtake=True), move, code) == legal


def test_a_finished_game_takes_no_move(api, refused):
    table = after(api, *OPENING)

    assert table.play()["result"] == {"reason": "twelve_tricks", "winners": [0]}
    assert refused(table, TRUMP, "game_over") == []
    assert (
        refused(table, (0, "plays", {"card": "SA", "expected_version": 5}), "stale_version") == []
    )


def test_an_exchange_must_be_the_gifts_that_are_due(api, refused):
    table = after(api, *OPENING, twelve_wins=False)
    table.play(until=lambda game: game["deal"] == 2)
    _, _, right = table.next_move()
    first, *rest = right["gifts"]

    def give(seat, **changes):
        return seat, "exchanges", {"gifts": [first | changes, *rest]}

    assert refused(table, give(0, to_seat=0), "wrong_exchange") == DEAL["hands"][0]
    refused(table, give(0, cards=DEAL["hands"][1]), "wrong_exchange")
    refused(table, give(0, cards=["SA", *first["cards"][1:]]), "card_not_in_hand")
    refused(table, give(1, to_seat=0), "not_your_turn")
    refused(table, TRUMP, "wrong_phase")
    assert table.send(*give(0)).json()["phase"] == "trump"


def test_expected_version_must_be_one_that_no_move_has_followed(table, refused):
    for seat, route, body in (*OPENING, play(1, "H2")):
        version = table.view()["version"]
        for stale in (version - 2, version + 1):
            if stale >= 5:
                refused(table, (seat, route, body | {"expected_version": stale}), "stale_version")
        assert table.send(seat, route, body | {"expected_version": version}).status_code == 200
