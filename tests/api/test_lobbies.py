"""Lobbies tell the truth, and a player can have several devices."""

import pytest

from tests.api.positions import assert_replays, outcome
from tests.api.seats import OPEN, join, seats
from tests.support.client import Table, new_key
from tests.support.processes import API_KEY
from three58.features.seats import SPECTATOR_TOKENS, TOKENS_PER_SEAT

FORBIDDEN = (403, "forbidden")


def token_for(table, seat, **body):
    return table.api.post(f"{table.path}/seats/{seat}/token", body or None, API_KEY)


def works(table, token):
    return table.api.get(table.path, token).ok


@pytest.fixture
def finished(api):
    table = api.create()
    assert api.post(f"{table.path}/abort", token=API_KEY).ok
    return table


def rematch(table, token):
    return table.api.post(f"{table.path}/rematch", {}, token)


def test_a_second_device_gets_its_own_token_and_replacing_ends_them_all(api):
    table = api.create()
    more = [token_for(table, 1, keep_others=True) for _ in range(TOKENS_PER_SEAT - 1)]
    tokens = [table.token(1), *(each.json()["token"] for each in more)]
    assert [api.get(table.path, each).json()["you"]["seat"] for each in set(tokens)] == [1] * 10
    assert outcome(token_for(table, 1, keep_others=True)) == (409, "too_many_tokens")

    new = token_for(table, 1).json()["token"]

    assert [each for each in (*tokens, new) if works(table, each)] == [new]


def test_both_devices_follow_into_the_rematch_but_a_token_that_was_replaced_there_does_not(
    finished,
):
    second, third = (token_for(finished, 0, keep_others=True).json()["token"] for _ in "ab")

    one, other = (
        Table(finished.api, rematch(finished, t).json()) for t in (finished.token(0), second)
    )

    assert one.token(0) != other.token(0)
    assert one.view(0) == other.view(0)
    token_for(one, 0)
    assert outcome(rematch(finished, third)) == (409, "table_full")


def test_a_spectators_token_works_in_each_rematch_and_no_player_is_sent_it(finished, api):
    asked = rematch(finished, finished.token(0)).json()
    first = Table(api, asked)
    api.post(f"{first.path}/abort", token=API_KEY)
    second = Table(api, rematch(first, first.token(0)).json())

    assert "spectator_token" not in asked
    for table in (first, second):
        assert "you" not in api.get(table.path, finished.spectator).json()
        assert works(table, finished.spectator)


def test_the_others_see_who_has_declined_a_rematch_or_left_it(finished, api):
    assert seats(finished.send(1, "rematch/decline").json(), "gone") == [None, "declined", None]
    new = Table(api, rematch(finished, finished.token(0)).json())
    assert seats(new.view(0), "gone") == [None, "declined", None]
    assert outcome(finished.send(0, "rematch/decline")) == (409, "already_seated")

    finished.send(2, "rematch/decline")
    assert seats(new.view(0), "gone") == [None, "declined", "declined"]

    second_thoughts = Table(api, rematch(finished, finished.token(1)).json())
    assert seats(new.view(0), "gone") == seats(finished.view(), "gone") == [None, None, "declined"]
    second_thoughts.send(1, "leave")
    assert seats(new.view(0), "gone") == [None, "left", "declined"]


def test_a_rematch_does_not_wait_for_a_seat_that_had_no_player(api):
    old = api.create(seats=[{}, OPEN, OPEN])
    join(old)
    old.send(1, "leave")
    api.post(f"{old.path}/abort", token=API_KEY)

    game = rematch(old, old.token(0)).json()["game"]

    assert seats(game, "gone") == [None, "declined", "declined"]


def test_a_rematch_does_not_wait_for_those_whose_old_game_is_deleted(finished, api):
    new = Table(api, rematch(finished, finished.token(0)).json())

    assert api.request("DELETE", finished.path, API_KEY).ok

    assert seats(new.view(0), "gone") == [None, "declined", "declined"]


def test_a_game_in_play_has_no_rematch_to_decline(table):
    assert outcome(table.send(0, "rematch/decline")) == (409, "wrong_phase")


def test_whoever_made_a_waiting_table_can_remove_someone_which_changes_the_code(api):
    table = api.create(seats=[{}, OPEN, OPEN])
    join(table)
    assert seats(table.view(), "host") == [True, None, None]
    assert outcome(table.send(1, "seats/0/leave")) == FORBIDDEN

    assert table.send(0, "seats/1/leave").status_code == 204

    game = table.view(0)
    assert (seats(game, "gone"), works(table, table.token(1))) == ([None, "removed", None], False)
    assert outcome(join(table)) == (404, "invite_not_found")
    assert all(join(table, invite_code=game["invite_code"]).ok for _ in range(2))
    assert outcome(table.send(0, "seats/1/leave")) == FORBIDDEN  # the game has begun


def test_a_player_removes_nobody_at_a_managed_table_and_its_code_stays(api):
    table = api.create(seats=[{"player_id": "a"}, {"player_id": "b"}, OPEN], managed=True)

    assert outcome(table.send(0, "seats/1/leave")) == FORBIDDEN
    assert api.post(f"{table.path}/seats/1/leave", token=API_KEY).ok
    assert join(table, token=API_KEY, player_id="c").ok


def test_someone_who_was_removed_from_a_rematch_cannot_ask_again(finished, api):
    new = Table(api, rematch(finished, finished.token(0)).json())
    rematch(finished, finished.token(1))

    assert new.send(0, "seats/1/leave").ok

    assert outcome(rematch(finished, finished.token(1))) == FORBIDDEN
    seat = api.get(f"{finished.path}/rematch", finished.token(1)).json()
    assert seat == {"state": "off", "removed": True}


def test_when_the_host_leaves_a_guest_becomes_the_host(api):
    table = api.create(seats=[{}, OPEN, OPEN])
    join(table)
    assert outcome(table.send(1, "spectator-token")) == FORBIDDEN

    table.send(0, "leave")
    join(table)

    assert seats(table.view(), "host") == [None, True, None]
    assert table.send(1, "spectator-token").ok
    assert table.send(1, "seats/0/leave").ok


def test_a_host_gets_a_few_more_spectator_tokens_which_end_no_other(api):
    table, key = api.create(seats=[{}, OPEN, OPEN]), new_key()
    first = table.send(0, "spectator-token", key=key)
    assert_replays(table.send(0, "spectator-token", key=key), first)

    more = [table.send(0, "spectator-token").status_code for _ in range(SPECTATOR_TOKENS - 1)]

    assert more == [201] * (SPECTATOR_TOKENS - 2) + [409]
    assert api.get(table.path, first.json()["spectator_token"]).json() == table.view()


def test_a_token_that_has_ended_is_told_why(api):
    table = api.create(seats=[{}, {}, {"player_id": (erased := new_key())}])
    replaced, removed = table.token(0), token_for(table, 0).json()["token"]
    assert api.post(f"{table.path}/seats/0/leave", token=API_KEY).ok
    assert table.send(1, "leave").ok
    assert api.post("/v1/erasures", {"player_id": erased}, API_KEY).ok

    tokens = replaced, removed, table.token(1), table.token(2), "never-issued"
    reasons = [api.get(table.path, each).json().get("token_ended") for each in tokens]

    assert reasons == ["replaced", "removed", "left", "left", None]


def test_a_table_of_open_seats_is_its_first_players_and_ends_when_they_leave_it_empty(open_api):
    table = Table(open_api, open_api.post("/v1/games", {"seats": [OPEN] * 3}).json())
    join(table)
    assert seats(table.view(), "host") == [True, None, None]

    table.send(0, "leave")

    assert table.view()["result"]["reason"] == "abandoned"
    assert outcome(join(table)) == (409, "game_over")
