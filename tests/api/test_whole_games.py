import pytest

from service.game.rules import PRESETS


@pytest.mark.parametrize("preset", PRESETS)
def test_three_clients_that_know_no_rules_play_to_a_winner(api, preset):
    table = api.create(rules={"preset": preset, "deals": 3})
    game = table.play()

    scores = [seat["score"] for seat in game["seats"]]
    assert sum(scores) == 0
    if game["result"]["reason"] == "most_points":
        assert len(game["score_sheet"]) == 3
        assert game["result"]["winners"] == [s for s in range(3) if scores[s] == max(scores)]
    else:
        assert game["score_sheet"][-1]["tricks"][game["result"]["winners"][0]] >= 12
    events = table.events()
    assert [event["seq"] for event in events] == list(range(1, game["version"] + 1))
    assert events[-1]["type"] == "game_finished"
