import pytest

from tests.api.positions import DEAL, flaws, outcome
from tests.game.positions import LATER_OPTIONS
from tests.support.processes import API_KEY

TURKISH = {
    "first_dealer": "two_of_diamonds",
    "must_trump": True,
    "must_overtake": False,
    "kitty_first": False,
    "exchange_order": "previous_target",
    "amnesty": False,
    "twelve_wins": True,
    "deals": 12,
    "targets": "eight_five_three",
    "first_lead": "left_of_dealer",
    "rotation": "left",
    "no_trump": False,
    "points_to_win": 0,
} | LATER_OPTIONS
EASTERN = {"first_dealer": "first_seat", "first_lead": "dealer", "no_trump": True}
EASTERN |= {"exchange_time": "after_contract", "exchange_order": "new_target"}
EASTERN |= {"kitty_first": True, "twelve_wins": False}
PRESETS = {
    "turkish": TURKISH,
    "turkish_overtake": TURKISH
    | {"must_overtake": True, "exchange_order": "new_target", "amnesty": True, "deals": 9},
    "sergeant_major": TURKISH | {"must_trump": False, "exchange_order": "new_target", "deals": 99},
    "turkish_no_trump": TURKISH
    | {"first_lead": "dealer", "rotation": "right", "no_trump": True}
    | {"must_trump": False, "must_overtake": True, "amnesty": True},
    "turkish_batak": TURKISH
    | {"first_dealer": "two_of_clubs", "first_lead": "dealer", "must_overtake": True},
    "nine_five_two": TURKISH
    | {"targets": "nine_five_two", "must_trump": False, "kitty_first": True, "twelve_wins": False}
    | {"exchange_order": "new_target", "points_to_win": 12, "deals": 99},
    "polish": TURKISH
    | EASTERN
    | {"misere": True, "each_contract_once": True, "choose_on": "first_six", "deals": 18}
    | {"exchange": "optional", "trump_return": "chosen", "kitty_shown": True, "must_trump": False},
    "bulgarian": TURKISH
    | EASTERN
    | {"passes": 1, "must_undertrump": False, "overtake_trumps": True}
    | {"points_to_win": 21, "deals": 99},
}


@pytest.mark.parametrize("body", [{}, None], ids=["empty", "absent"])
def test_no_fields_start_a_turkish_game_for_three_people(api, body):
    response = api.post("/v1/games", body, API_KEY)
    seating = response.json()
    game, spectator = seating["game"], seating["spectator_token"]

    assert response.status_code == 201
    assert (game["phase"], game["rules"], game["scripted"]) == ("trump", TURKISH, False)
    assert [seat["name"] for seat in game["seats"]] == ["Player 1", "Player 2", "Player 3"]
    assert [each["seat"] for each in seating["seat_tokens"]] == [0, 1, 2]
    assert len({spectator, *(each["token"] for each in seating["seat_tokens"])}) == 4
    assert api.get(response.headers["Location"], spectator).json() == game


@pytest.mark.parametrize("name", ["Ayşe İğ", "李", "ليلى", "👩‍👧", "🂡" * 40, '<b>"{0}\\%s'])
def test_a_name_in_any_script_is_kept(api, other_api, name):
    table = api.create(seats=[{"kind": "human", "name": name}, {}, {"name": name}])
    seats = other_api.get(table.path, table.spectator).json()["seats"]

    assert [seat["name"] for seat in seats] == [name, "Player 2", name]


@pytest.mark.parametrize("name", ["ş" * 41, "a\nb", "a\n", "\0"])
def test_a_name_is_one_line_of_up_to_40_characters(api, name):
    response = api.post("/v1/games", {"seats": [{}, {"name": name}, {}]}, API_KEY)

    assert list(flaws(response)) == ["/seats/1/name"]


def test_the_presets_are_listed_for_anyone(api):
    presets = api.get("/v1/presets").json()["presets"]

    assert {each["name"]: each["rules"] for each in presets} == PRESETS


@pytest.mark.parametrize("preset", PRESETS)
def test_an_option_overrides_its_preset(api, preset):
    assert api.create(rules={"preset": preset}).view()["rules"] == PRESETS[preset]
    rules = api.create(rules={"preset": preset, "deals": 2}).view()["rules"]
    assert rules == PRESETS[preset] | {"deals": 2}


def test_every_option_can_be_changed(api):
    rules = {name: not value for name, value in TURKISH.items()}
    rules |= {"first_dealer": "first_seat", "exchange_order": "new_target", "deals": 1}
    rules |= {"targets": "nine_five_two", "first_lead": "dealer", "rotation": "right"}
    rules |= {"points_to_win": 5, "choose_on": "first_six", "passes": 9, "exchange": "none"}
    rules |= {"exchange_time": "after_contract", "trump_return": "chosen"}
    rules |= {"trump_lead": "once_broken"}

    assert api.create(rules=rules).view()["rules"] == rules


def test_a_scripted_deal_is_dealt_sorted_and_later_ones_are_shuffled(api):
    backwards = {"hands": [hand[::-1] for hand in DEAL["hands"]], "kitty": DEAL["kitty"]}
    table = api.create(scripted_deals=[backwards], rules={"twelve_wins": False})

    assert table.view()["scripted"]
    assert [table.view(seat)["you"]["hand"] for seat in range(3)] == DEAL["hands"]
    table.play(until=lambda game: game["deal"] == 2)
    assert table.view(0)["you"]["hand"] != DEAL["hands"][0]


@pytest.mark.parametrize(
    "change",
    [
        {"kitty": ["SA", *DEAL["kitty"][1:]]},
        {"hands": [["SA", "SA", *DEAL["hands"][0][2:]], *DEAL["hands"][1:]]},
    ],
)
def test_a_scripted_deal_must_be_one_whole_deck(api, nothing_stored, change):
    twice = DEAL | change
    with nothing_stored():
        response = api.post("/v1/games", {"scripted_deals": [DEAL, twice]}, API_KEY)

    assert outcome(response) == (422, "invalid_deal")
    assert response.json()["detail"] == "Deal 2 holds the ace of spades twice."
