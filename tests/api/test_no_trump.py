from tests.api.positions import DISCARD, after, assert_replays, outcome
from tests.api.seats import seats
from tests.support.client import new_key
from tests.support.processes import API_KEY


def test_no_trump_is_refused_where_the_rules_do_not_offer_it(table):
    assert outcome(table.send(0, "no-trump")) == (409, "no_trump_not_allowed")


def test_no_trump_stands_in_place_of_a_suit_everywhere(api, other_api):
    table, key = after(api, no_trump=True, deals=1, targets="nine_five_two"), new_key()
    assert outcome(table.send(1, "no-trump")) == (409, "not_your_turn")

    named = table.send(0, "no-trump", {"expected_version": 5}, key=key)

    game = named.json()
    assert (game["phase"], game["no_trump"], "trump" in game) == ("discard", True, False)
    assert seats(game, "target") == [9, 5, 2]
    assert table.events()[-1]["type"] == "no_trump_named"
    assert table.send(*DISCARD).ok
    table.api = other_api
    (row,) = table.play()["score_sheet"]
    assert_replays(table.send(0, "no-trump", {"expected_version": 5}, key=key), named)
    record = api.get(f"{table.path}/record", API_KEY).json()
    for each in (row, record["deals"][0]):
        assert (each["no_trump"], "trump" in each) == (True, False)
    assert api.post("/v1/verdicts", record, API_KEY).json()["score_sheet"] == [row]
    resumed = api.create(record=record)
    assert other_api.get(resumed.path, API_KEY).json()["score_sheet"] == [row]
    record["rules"]["no_trump"] = False
    verdict = api.post("/v1/verdicts", record, API_KEY).json()
    assert verdict["fault"]["code"] == "no_trump_not_allowed"
