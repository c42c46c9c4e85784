"""`with_game`: the last event of each move carries the viewer's Game."""

import pytest

from tests.api.seats import join
from tests.support.client import Table
from tests.support.streams import Stream


def paged(table, seat, limit):
    events = []
    while page := table.api.get(
        f"{table.path}/events", table.token(seat), after=len(events), limit=limit, with_game=True
    ).json()["events"]:
        events += page
    return events


@pytest.mark.parametrize("seat", [0, None])
def test_each_move_ends_with_the_game_as_it_then_stood(api, other_api, running, seat):
    table = api.create(seats=[{}, {}, {"kind": "open"}], rules={"deals": 2, "twelve_wins": False})
    stream = running(Stream(other_api.url, table, seat, with_game="true"))
    games = [table.view(seat)]
    table.tokens |= Table(api, join(table).json()).tokens
    games.append(table.view(seat))
    while games[-1]["phase"] != "finished":
        assert table.send(*table.next_move(games[-1])).ok
        games.append(table.view(seat))

    events = stream.take(games[-1]["version"])

    assert events == paged(table, seat, 7) == paged(table, seat, 1000)
    assert {e["seq"]: e.pop("game") for e in events if "game" in e} == {
        game["version"]: game for game in games
    }
    assert events == table.events(seat)
