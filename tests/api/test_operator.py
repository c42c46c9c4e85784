"""What the operator's backend can do: name players, list their games, and replace tokens."""

import pytest

from tests.api.positions import REUSED, TRUMP, assert_replays, flaws, outcome
from tests.api.seats import BOT, OPEN, join, seats
from tests.support.client import Table, new_key
from tests.support.processes import API_KEY, lasting_keys

UNAUTHORIZED = (401, "unauthorized")


@pytest.fixture
def player_id():
    return f"Ayşe {{*}}:/{new_key()}"


def page(api, player_id, **params):
    listed = api.get("/v1/games", API_KEY, player_id=player_id, **params).json()
    return [game["id"] for game in listed["games"]], listed.get("next_cursor")


def new_token(api, table, seat, **options):
    return api.post(f"{table.path}/seats/{seat}/token", None, API_KEY, **options)


def test_only_an_api_key_sets_a_player_id(api, open_api, nothing_stored):
    table = api.create(seats=[{}, {}, OPEN])

    with nothing_stored():
        for token in (None, table.token(0)):
            assert outcome(join(table, token=token, player_id="7")) == UNAUTHORIZED
        refused = open_api.post("/v1/games", {"seats": [{}, {}, {"player_id": "7"}]})
        assert outcome(refused) == UNAUTHORIZED


def test_only_an_api_key_sees_a_player_id(api, player_id):
    table = api.create(seats=[{"player_id": player_id}, {}, OPEN])
    joined = join(table, token=API_KEY, player_id="bora")

    assert "player_id" not in joined.text
    for seat in (0, 1, 2, None):
        assert "player_id" not in repr((table.view(seat), table.events(seat)))
    assert seats(api.get(table.path, API_KEY).json(), "player_id") == [player_id, None, "bora"]
    events = api.get(f"{table.path}/events", API_KEY).json()["events"]
    assert [each["player_id"] for each in events if "player_id" in each] == [player_id, "bora"]


def test_a_players_games_come_newest_first_in_pages(api, other_api, player_id):
    def create():
        return api.create(seats=[{"player_id": player_id}, {}, OPEN])

    assert page(api, player_id) == ([], None)
    tables = [create() for _ in range(6)]
    tables.append(api.create(seats=[{}, {}, OPEN]))
    join(tables[6], other_api, API_KEY, player_id=player_id)
    for left in (0, 3, 4):
        tables[left].send(0, "leave")
    ids = [tables[n].id for n in (6, 5, 2, 1)]

    assert page(other_api, player_id) == (ids, None)
    first, cursor = page(api, player_id, limit=2)
    create()
    assert (first, page(other_api, player_id, limit=2, cursor=cursor)) == (ids[:2], (ids[2:], None))
    listed = api.get("/v1/games", API_KEY, player_id=player_id).json()["games"]
    assert listed[1] == api.get(tables[6].path, API_KEY).json()


def test_listing_needs_an_api_key_and_a_sound_query(api, table):
    for token in (None, table.token(0)):
        assert outcome(api.get("/v1/games", token, player_id="7")) == UNAUTHORIZED
    assert list(flaws(api.get("/v1/games", API_KEY))) == ["/player_id"]
    for name, value in (("cursor", "abc"), ("cursor", "1\n"), ("limit", 0), ("limit", 101)):
        refused = api.get("/v1/games", API_KEY, player_id="7", **{name: value})
        assert list(flaws(refused)) == [f"/{name}"]


def test_a_new_token_ends_the_old_one_on_every_server_at_once(api, other_api, open_api, table):
    old, before = table.token(0), table.view(0)
    servers = api, other_api, open_api
    assert all(each.get(table.path, old).ok for each in servers)

    table.tokens[0] = new_token(api, table, 0).json()["token"]

    assert outcome(other_api.post(f"{table.path}/trump", TRUMP[2], old)) == UNAUTHORIZED
    for each in servers:
        for route in ("", "/events", "/stream"):
            assert outcome(each.get(table.path + route, old)) == UNAUTHORIZED
        assert each.get(table.path, table.token(0)).json() == before
    assert table.view(1)["you"]["seat"] == 1
    assert table.send(*TRUMP).ok
    assert [each["seq"] for each in table.events()] == [*range(1, before["version"] + 2)]


def test_a_replaced_token_replays_nothing(api, table):
    key = new_key()
    table.send(*TRUMP, key=key)
    new_token(api, table, 0)

    assert outcome(table.send(*TRUMP, key=key)) == UNAUTHORIZED


def test_only_the_operator_gets_a_token_and_only_for_a_human(api, nothing_stored):
    table = api.create(seats=[{}, OPEN, BOT])

    with nothing_stored():
        for seat in (1, 2):
            assert outcome(new_token(api, table, seat)) == (409, "seat_not_human")
        for seat in (3, -1, "x"):
            assert list(flaws(new_token(api, table, seat))) == ["/seat"]
        assert outcome(table.send(0, "seats/0/token")) == (403, "forbidden")


def test_a_new_token_is_replayed_without_coming_back_to_life(api, other_api, table, nothing_stored):
    key, elsewhere = new_key(), api.create()
    first = new_token(api, table, 0, key=key)
    new_token(api, table, 0)

    with nothing_stored():
        assert_replays(new_token(other_api, table, 0, key=key), first)
        assert outcome(new_token(api, table, 1, key=key)) == REUSED
        assert outcome(new_token(api, elsewhere, 0, key=key)) == REUSED
    assert outcome(api.get(table.path, first.json()["token"])) == UNAUTHORIZED


def test_deleting_leaves_no_key_or_index_entry(api, other_api, redis, player_id):
    def stored():
        names = lasting_keys(redis)
        indexes = names.intersection(redis.client.scan_iter(count=10_000, _type="zset"))
        return names | {
            (name, each) for name in indexes for each in redis.client.zrange(name, 0, -1)
        }

    kept = api.create(seats=[{"player_id": player_id}, {}, {}])
    before = stored()
    body = {"seats": [{"player_id": player_id}, OPEN, OPEN], "turn_seconds": 600}
    table = Table(api, api.post("/v1/games", body, API_KEY, key=new_key()).json())
    assert join(table, token=API_KEY, key=new_key(), player_id=new_key()).ok
    assert table.send(1, "leave", key=new_key()).ok
    assert join(table, other_api, key=new_key()).ok
    assert table.send(0, "bots", key=new_key()).ok
    assert new_token(api, table, 0, key=new_key()).ok
    assert outcome(join(table, key=new_key())) == (409, "table_full")

    assert other_api.request("DELETE", table.path, API_KEY).status_code == 204

    assert stored() == before
    assert page(api, player_id) == ([kept.id], None)
    assert outcome(join(table)) == (404, "invite_not_found")
