import re

import pytest

from tests.api.positions import TRUMP, outcome
from tests.support.client import Table, new_key
from tests.support.processes import API_KEY, lasting_keys
from tests.support.stored import everything
from three58 import app
from three58.api import contract
from three58.api.responses import answer
from three58.api.routes import games
from three58.api.routing import Route
from three58.engine.access import Access
from three58.settings import Settings

UNAUTHORIZED, FORBIDDEN, GONE = (401, "unauthorized"), (403, "forbidden"), (404, "game_not_found")
READS = ("", "/events", "/stream")
GAME = "/v1/games/{id}"
# Every route of a game, with any other part of its path out of range.
GAME_ROUTES = {
    each.name: (each.method, re.sub(r"{\w+}", "999", each.path.removeprefix(GAME)))
    for each in contract.operations()
    if each.path.startswith(GAME)
}
# Any other route of a game must be for seats alone, so a new one is tested as that until named.
FOR_VIEWERS = {"getGame", "listEvents", "streamEvents", "getRecord", "getAnalysis", "getPresence"}
FOR_THE_OPERATOR = {"deleteGame", "replaceSeatToken", "abortGame", "getAudit"}
FOR_THE_OPERATOR |= {"holdGame", "releaseGame", "seatSubstitute"}
FOR_BOTH = {"fillWithBots", "renewInvite", "removePlayer", "addSpectatorToken"}


@pytest.mark.parametrize("operation", GAME_ROUTES)
def test_a_stranger_is_turned_away_before_the_request_is_judged(api, table, operation):
    method, route = GAME_ROUTES[operation]
    broken = {"params": {"version": "x", "after": "x"}, "data": "{"}
    for token in (None, "wrong", "şifre".encode().decode("latin-1"), api.create().token(0)):
        for options in ({}, broken):
            response = api.request(method, table.path + route, token, **options)
            assert outcome(response) == UNAUTHORIZED
            assert response.headers["WWW-Authenticate"] == 'Bearer realm="three58"'


@pytest.mark.parametrize("operation", sorted(GAME_ROUTES.keys() - FOR_VIEWERS))
def test_a_good_token_of_the_wrong_kind_is_forbidden(api, table, operation):
    method, route = GAME_ROUTES[operation]
    other = table.token(0) if operation in FOR_THE_OPERATOR else API_KEY
    for token in (table.spectator, *([] if operation in FOR_BOTH else [other])):
        for body in (None, TRUMP[2]):
            assert outcome(api.request(method, table.path + route, token, json=body)) == FORBIDDEN


def test_a_route_that_declares_seat_and_checks_nothing_runs_for_no_one_else(
    api, table, redis, monkeypatch
):
    monkeypatch.setitem(games.routes, "getGame", Route(Access.SEAT, lambda call: answer("ran")))
    client = app.create_app(Settings(redis_url=redis.url, api_keys=(API_KEY,))).test_client()

    def status(token):
        return client.get(table.path, headers={"Authorization": f"Bearer {token}"}).status_code

    tokens = ("made-up", table.spectator, API_KEY, table.token(0))
    assert list(map(status, tokens)) == [401, 403, 403, 200]
    assert api.post(f"{table.path}/seats/0/token", token=API_KEY).ok  # behind this cache's back
    assert status(table.token(0)) == 401
    client.application.extensions["three58"].close()


@pytest.mark.parametrize(
    ("bad", "status"),
    [
        ({"json": {"card": "XX"}}, 400),
        ({"data": "{", "content_type": "application/json"}, 400),
        ({"data": "{}", "content_type": "text/plain"}, 415),
        ({"json": {"card": "x" * 2**20}}, 413),
    ],
)
@pytest.mark.parametrize("deleted", [False, True])
def test_a_stale_cache_does_not_change_the_answer_to_a_bad_request(
    api, table, redis, bad, status, deleted, request
):
    client = app.create_app(Settings(redis_url=redis.url, api_keys=(API_KEY,))).test_client()
    services = client.application.extensions["three58"]
    request.addfinalizer(services.close)
    headers = {"Authorization": f"Bearer {table.token(0)}"}
    assert client.post(f"{table.path}/plays", headers=headers, **bad).status_code == status
    stale = services.games.cached(table.id)

    if deleted:
        assert api.request("DELETE", table.path, API_KEY).ok
    else:
        assert api.post(f"{table.path}/seats/0/token", token=API_KEY).ok
    services.games.remember(stale)

    answer = client.post(f"{table.path}/plays", headers=headers, **bad)
    assert answer.status_code == (404 if deleted else 401)


def test_the_contract_is_checked_before_the_game(table):
    assert outcome(table.send(1, "plays", {"card": "XX"})) == (400, "invalid_request")
    assert outcome(table.send(1, "plays", {"card": "SA"})) == (409, "wrong_phase")


def test_a_token_is_taken_from_the_bearer_header_only(api, table):
    token = table.token(0)

    assert api.get(table.path, headers={"Authorization": f"bearer  {token}"}).status_code == 200
    for header in (token, f"Basic {token}", "Bearer"):
        assert outcome(api.get(table.path, headers={"Authorization": header})) == UNAUTHORIZED
    for route in READS:
        assert outcome(api.get(table.path + route, token=None, access_token=token)) == UNAUTHORIZED
        assert outcome(api.get(f"{table.path}{route}?token={token}")) == UNAUTHORIZED


def test_with_keys_creating_needs_one(api, table):
    for token in (None, API_KEY[:-1], API_KEY + "x", table.token(0)):
        for body in ({}, {"bad": 1}):
            assert outcome(api.post("/v1/games", body, token)) == UNAUTHORIZED


@pytest.mark.parametrize("token", [None, "anything", API_KEY])
def test_without_keys_creating_is_open_and_operator_routes_are_closed(open_api, token):
    table = Table(open_api, open_api.post("/v1/games", {}, token).json())

    assert outcome(open_api.get(table.path, token)) == UNAUTHORIZED
    assert outcome(open_api.request("DELETE", table.path, token)) == UNAUTHORIZED
    assert outcome(open_api.post(f"{table.path}/seats/0/token", None, token)) == UNAUTHORIZED
    assert outcome(open_api.get("/v1/games", token, player_id="ayşe")) == UNAUTHORIZED
    assert table.send(*table.next_move()).status_code == 200


@pytest.mark.parametrize(("method", "path"), [("GET", "/v1/results"), ("POST", "/v1/erasures")])
def test_results_and_erasures_need_an_api_key(api, open_api, table, method, path):
    for server, token in ((api, None), (api, table.token(0)), (open_api, None)):
        assert outcome(server.request(method, path, token, json={"player_id": "x"})) == UNAUTHORIZED


def test_a_games_own_tokens_cannot_delete_it(api, table, nothing_stored):
    with nothing_stored():
        for seat in (0, None):
            assert outcome(api.request("DELETE", table.path, table.token(seat))) == FORBIDDEN


def test_deleting_leaves_nothing_in_redis_or_on_any_server(api, other_api, redis):
    before = lasting_keys(redis)
    table = Table(api, api.post("/v1/games", {}, API_KEY, key=new_key()).json())
    table.play(until=lambda game: game["phase"] == "play")
    seat, route, body = table.next_move()
    assert other_api.get(table.path, API_KEY).status_code == 200

    assert api.request("DELETE", table.path, API_KEY).status_code == 204

    for each in (api, other_api):
        assert outcome(each.post(f"{table.path}/{route}", body, table.token(seat))) == GONE
        assert outcome(each.get(table.path, API_KEY)) == GONE
        assert outcome(each.request("DELETE", table.path, API_KEY)) == GONE
    assert lasting_keys(redis) == before


@pytest.mark.parametrize("game_id", ["0" * 22, "x", "ş", "%00", "%ff", "*", "{00}"])
def test_any_other_id_is_not_a_game(api, game_id):
    for method in ("GET", "DELETE"):
        assert outcome(api.request(method, f"/v1/games/{game_id}", API_KEY)) == GONE
    for route in ("abort", "hold", "release", "seats/0/token", "seats/0/player", "bots"):
        assert outcome(api.post(f"/v1/games/{game_id}/{route}", {}, API_KEY, key=new_key())) == GONE


def test_redis_holds_no_token_and_no_idempotency_key(api, redis):
    keys, body = [new_key(), new_key()], {"seats": [{"name": "Gülnihal"}, {}, {}]}
    table = Table(api, api.post("/v1/games", body, API_KEY, key=keys[0]).json())
    assert table.send(*table.next_move(), key=keys[1]).status_code == 200

    stored = everything(redis.client)
    assert "Gülnihal" in stored
    for secret in (API_KEY, table.spectator, *table.tokens.values(), *keys):
        assert secret not in stored
        assert secret.replace("-", "") not in stored


def test_a_client_can_ask_whether_creating_needs_a_key(api, open_api):
    answers = [server.get("/v1/service").json() for server in (api, open_api)]

    assert answers == [{"create_needs_api_key": True}, {"create_needs_api_key": False}]
