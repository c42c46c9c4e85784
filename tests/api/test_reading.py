import pytest

from tests.api.positions import DEAL, DISCARD, OPENING, TRUMP, after, flaws, play, whole_suit
from tests.support.processes import API_KEY

TRICK = (play(1, "H2"), play(2, "S2"), play(0, "C3"))


def test_a_seat_sees_the_public_game_and_its_own_cards(api):
    table = after(api, *OPENING)
    public, views = table.view(), [table.view(seat) for seat in range(3)]
    dealer, leader, third = (view.pop("you") for view in views)

    assert views == [public] * 3
    assert api.get(table.path, API_KEY).json() == public
    assert [seat["target"] for seat in public["seats"]] == [8, 5, 3]
    assert dealer["hand"] == whole_suit("C")[1:] + DEAL["kitty"]
    assert (dealer["kitty"], dealer["discards"]) == (DEAL["kitty"], DISCARD[2]["cards"])
    assert leader["hand"] == leader["legal_cards"] == DEAL["hands"][1]
    assert dealer["legal_cards"] == third["legal_cards"] == []
    assert leader["kitty"] == leader["discards"] == third["kitty"] == third["discards"] == []


def test_a_move_is_answered_with_the_movers_view(table):
    assert table.send(*TRUMP).json() == table.view(0)


def test_an_etag_belongs_to_one_viewer(api, table):
    answers = [api.get(table.path, table.token(seat)) for seat in (0, 1, 2, None)]

    assert len({answer.headers["ETag"] for answer in answers}) == 4
    borrowed = {"If-None-Match": answers[0].headers["ETag"]}
    assert api.get(table.path, table.token(1), borrowed).status_code == 200
    assert api.get(table.path, "wrong", borrowed).status_code == 401


@pytest.mark.parametrize("form", ["{}", "W/{}", '"other", {}'])
def test_a_game_is_not_modified_on_any_server_until_a_move(api, other_api, table, form):
    first = api.get(table.path, table.token(1))
    headers = {"If-None-Match": form.format(first.headers["ETag"])}
    same = other_api.get(table.path, table.token(1), headers)
    table.send(*TRUMP)
    changed = other_api.get(table.path, table.token(1), headers)

    assert (same.status_code, changed.status_code) == (304, 200)
    assert first.headers["ETag"] == same.headers["ETag"] != changed.headers["ETag"]
    for answer in (first, same):
        assert answer.headers["Cache-Control"] == "private, no-cache"
        assert "Authorization" in answer.headers["Vary"]


def test_a_version_is_the_game_after_the_last_whole_move_or_at_creation(table):
    history = [table.view(0)]
    for move in (*OPENING, *TRICK):
        table.send(*move)
        history.append(table.view(0))

    assert [game["version"] for game in history] == [5, 6, 8, 9, 10, 12]
    for version in range(15):
        reached = [game for game in history if game["version"] <= version] or history[:1]
        assert table.view(0, version=version) == reached[-1]


def test_every_viewer_gets_every_event_but_only_its_own_cards(api):
    table = after(api, *OPENING, *TRICK)
    public = table.events()

    assert [event["type"] for event in public] == [
        *("game_created", "seat_taken", "seat_taken", "seat_taken", "deal_started"),
        *("trump_named", "cards_discarded", "kitty_taken", *["card_played"] * 3, "trick_won"),
    ]
    for seat, hand in enumerate(DEAL["hands"]):
        events = table.events(seat)
        private = [event.pop("cards") for event in events if "cards" in event]
        assert private == ([hand, DISCARD[2]["cards"], DEAL["kitty"]] if seat == 0 else [hand])
        assert events == public


@pytest.mark.parametrize("limit", [1, 2, 5, 1000])
def test_a_page_may_start_and_end_anywhere(api, limit):
    table = after(api, *OPENING, *TRICK)
    events = table.events()

    for start in range(14):
        page = api.get(f"{table.path}/events", table.spectator, after=start, limit=limit).json()
        due = events[start : start + limit]
        assert page == {"events": due, "next_after": start + len(due), "version": 12}


def test_a_page_is_200_events_unless_asked(api):
    table = api.create(rules={"twelve_wins": False})
    table.play(until=lambda game: game["version"] > 200)
    page = api.get(f"{table.path}/events", table.spectator).json()

    assert [event["seq"] for event in page["events"]] == list(range(1, 201))
    assert page["next_after"] == 200 < page["version"]


@pytest.mark.parametrize(
    "query",
    [
        *("?version=-1", "?version=", "?version=1.5", "?version=٣", "?version=1&version=2"),
        *("/events?after=x", "/events?after=%ff", "/events?after=%00"),
        *("/events?limit=0", "/events?limit=1001"),
        pytest.param("/events?after=" + "9" * 3000, id="huge"),
    ],
)
def test_a_bad_parameter_is_named(api, table, query):
    response = api.get(table.path + query, table.spectator)

    assert list(flaws(response)) == ["/" + query.partition("?")[2].partition("=")[0]]
    assert response.json()["errors"][0]["location"] == "query"
