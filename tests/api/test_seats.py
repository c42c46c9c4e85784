from collections import Counter

import pytest

from tests.api.positions import REUSED, TRUMP, assert_replays, flaws, outcome
from tests.api.seats import BOT, OPEN, at_once, join, seats, types
from tests.support.client import new_key
from tests.support.processes import API_KEY, now
from tests.support.stored import queue_of
from three58.features import invites
from three58.store.jobs import POINTERS

FULL, UNAUTHORIZED = (409, "table_full"), (401, "unauthorized")


@pytest.fixture
def waiting(api):
    return api.create(seats=[OPEN, {"name": "Ayşe"}, OPEN])


def test_a_table_with_open_seats_waits_and_shows_its_code_to_those_seated(waiting, table):
    game = waiting.view(1)

    assert (game["phase"], seats(game, "kind")) == ("waiting", ["open", "human", "open"])
    assert not game.keys() & {"deal", "dealer", "turn"}
    assert seats(game, "target") == [None] * 3
    assert list(waiting.tokens) == [1]
    assert game["invite_code"] == waiting.seating["invite_code"]
    assert game["invite_code"] not in repr((waiting.view(), waiting.events(), table.seating))
    assert "invite_code" not in table.seating
    assert outcome(waiting.send(1, *TRUMP[1:])) == (409, "wrong_phase")


@pytest.mark.parametrize(
    "asked",
    [
        [BOT] * 3,
        [{}, {}, OPEN | {"name": "Cem"}],
        [{}, {}, {"level": "easy"}],
        [{}, {}, BOT | {"player_id": "7"}],
    ],
)
def test_seats_that_make_no_sense_are_refused(api, asked, nothing_stored):
    with nothing_stored():
        assert outcome(api.post("/v1/games", {"seats": asked}, API_KEY)) == (422, "invalid_game")


def test_joins_take_the_lowest_open_seat_and_the_last_one_deals(waiting, other_api):
    first = join(waiting, name="Bora", entropy="abc")
    last = join(waiting, other_api).json()

    assert first.headers["Location"] == waiting.path
    assert first.json()["game"]["you"]["seat"] == 0
    assert last.keys() == {"game", "seat_tokens"}
    assert [each["seat"] for each in last["seat_tokens"]] == [2]
    assert last["game"] == waiting.view(2)
    assert (last["game"]["phase"], len(last["game"]["you"]["hand"])) == ("trump", 16)
    assert "invite_code" not in last["game"]
    assert seats(last["game"], "name") == ["Bora", "Ayşe", "Player 3"]
    assert waiting.events()[2]["entropy"] == "abc"
    assert outcome(join(waiting)) == FULL


TYPINGS = {
    "lower case": str.lower,
    "hyphen": lambda code: f"{code[:4]}-{code[4:]}",
    "spaces": lambda code: f" {' '.join(code)}\n",
    "smart punctuation": lambda code: f"{code[:4]}\u00a0\u2013\u2212{code[4:]}",
    "copied from a chat": lambda code: f"\u200e\u202a{code[:4]}\u00ad{code[4:]}\u202c\ufeff",
    "full width": lambda code: "".join(chr(ord(letter) + 0xFEE0) for letter in f"{code}-"),
}


@pytest.mark.parametrize("typing", TYPINGS)
def test_a_code_is_taken_as_people_type_it(waiting, typing):
    typed = TYPINGS[typing](waiting.seating["invite_code"])

    assert join(waiting, invite_code=typed).headers["Location"] == waiting.path


def test_any_other_code_is_not_found(waiting, nothing_stored):
    code = waiting.seating["invite_code"]
    with nothing_stored():
        for typed in (code[:-1], code + "A", "AAAAAAAA", "O0I1L5S8", "-", "şifre", "*"):
            refused = join(waiting, key=new_key(), invite_code=typed)
            assert outcome(refused) == (404, "invite_not_found")


def test_a_code_has_no_look_alikes_and_lasts_a_day(waiting, redis):
    assert not set(invites.ALPHABET) & set("0O1IL")
    job = invites.pointer(waiting.seating["invite_code"]).job_name(waiting.id)
    due = redis.client.zscore(queue_of(POINTERS, waiting.id), job)
    assert due - now() == pytest.approx(86_400_000, abs=600_000)


def test_twenty_joins_at_once_seat_two_and_deal_once(waiting, api, other_api, redis):
    claims = set(redis.client.keys("*:claim:*"))

    answers = at_once(
        (api, other_api), 20, lambda each, n: join(waiting, each, key=new_key(), name=f"P{n}")
    )

    assert Counter(outcome(each) for each in answers if not each.ok) == {FULL: 18}
    names = seats(waiting.view(), "name")
    seated = {each.json()["game"]["you"]["seat"]: n for n, each in enumerate(answers) if each.ok}
    assert names == [f"P{seated[0]}", "Ayşe", f"P{seated[2]}"]
    assert [waiting.view(seat)["you"]["seat"] for seat in range(3)] == [0, 1, 2]
    assert types(waiting) == ["game_created", *["seat_taken"] * 3, "deal_started"]
    assert len(set(redis.client.keys("*:claim:*")) - claims) == 2


@pytest.mark.parametrize(("body", "level"), [(None, "medium"), ({"level": "easy"}, "easy")])
def test_bots_fill_every_open_seat(waiting, body, level):
    game = waiting.send(1, "bots", body).json()

    assert (seats(game, "kind"), game["phase"]) == (["bot", "human", "bot"], "trump")
    assert seats(game, "level") == [level, None, level]
    assert game == waiting.view(1)
    assert outcome(waiting.send(1, "bots")) == outcome(join(waiting)) == FULL


def test_an_unknown_level_is_told_the_levels(waiting):
    assert (
        "beginner, easy, medium, strong" in flaws(waiting.send(1, "bots", {"level": "x"}))["/level"]
    )


def test_leaving_a_waiting_table_reopens_the_seat(waiting, other_api):
    join(waiting)
    token = waiting.token(1)
    assert other_api.get(waiting.path, token).ok

    assert waiting.send(1, "leave").status_code == 204

    assert seats(waiting.view(), "kind") == ["human", "open", "open"]
    assert join(waiting).json()["game"]["you"]["seat"] == 1
    assert outcome(other_api.get(waiting.path, token)) == UNAUTHORIZED


def test_bots_take_over_until_the_last_human_abandons_the_game(table):
    before = table.view()

    assert [table.send(seat, "leave").status_code for seat in (0, 1)] == [204, 204]
    game = table.view()
    assert seats(game, "level") == ["medium", "medium", None]
    assert (seats(game, "name"), game["turn"]) == (seats(before, "name"), before["turn"])
    assert outcome(table.send(*TRUMP)) == outcome(table.send(0, "leave")) == UNAUTHORIZED

    assert table.send(2, "leave").status_code == 204
    game = table.view()
    assert (game["phase"], game["result"]) == ("finished", {"reason": "abandoned", "winners": []})
    assert "turn" not in game
    assert types(table, before["version"]) == [
        *["seat_left", "seat_taken"] * 3,
        "game_finished",
    ]
    assert [seat["name"] for seat in game["seats"]] == [seat["name"] for seat in before["seats"]]


def test_nobody_joins_an_abandoned_table(waiting):
    waiting.send(1, "leave")

    assert waiting.view()["result"]["reason"] == "abandoned"
    assert outcome(join(waiting)) == (409, "game_over")


def test_a_join_is_replayed_after_the_table_has_filled(waiting, other_api, api, nothing_stored):
    key, elsewhere = new_key(), api.create(seats=[{}, {}, OPEN])
    first = join(waiting, key=key)
    join(waiting)

    with nothing_stored():
        assert_replays(join(waiting, other_api, key=key), first)
        assert outcome(join(waiting, key=key, name="Bora")) == REUSED
        assert outcome(join(elsewhere, key=key)) == REUSED


def test_one_join_sent_many_times_at_once_takes_one_seat(waiting, api, other_api):
    key = new_key()

    answers = at_once((api, other_api), 6, lambda each, _: join(waiting, each, key=key))

    assert {(each.status_code, each.text) for each in answers} == {(201, answers[0].text)}
    assert seats(waiting.view(), "kind") == ["human", "human", "open"]


def test_a_joins_key_never_opens_a_seat_that_someone_else_has_taken(waiting, api):
    key = new_key()
    first = join(waiting, key=key)
    token = waiting.token(0)
    waiting.send(0, "leave")
    join(waiting, name="Cem")

    assert_replays(join(waiting, key=key), first)
    assert outcome(api.get(waiting.path, token)) == UNAUTHORIZED
    assert seats(waiting.view(0), "name") == ["Cem", "Ayşe", None]


def test_a_refused_join_leaves_its_key_free(waiting, api):
    key = new_key()
    waiting.send(1, "bots")

    assert outcome(join(waiting, key=key)) == FULL
    assert join(api.create(seats=[{}, {}, OPEN]), key=key).status_code == 201


def test_filling_with_bots_is_replayed(waiting, other_api, nothing_stored):
    key = new_key()
    first = waiting.send(1, "bots", key=key)
    waiting.api = other_api

    with nothing_stored():
        assert_replays(waiting.send(1, "bots", {}, key=key), first)
        assert outcome(waiting.send(1, "bots", {"level": "easy"}, key=key)) == REUSED
        assert outcome(waiting.send(1, "leave", key=key)) == REUSED


def test_a_leave_is_replayed_although_its_token_is_gone(waiting, other_api, nothing_stored):
    key, token = new_key(), waiting.token(1)
    join(waiting)
    first = waiting.send(1, "leave", key=key)
    join(waiting)

    with nothing_stored():
        assert_replays(other_api.post(f"{waiting.path}/leave", None, token, key=key), first)
        for route, sent in (("leave", new_key()), ("bots", key)):
            refused = other_api.post(f"{waiting.path}/{route}", None, token, key=sent)
            assert outcome(refused) == UNAUTHORIZED


def test_one_key_sent_to_two_tables_at_once_takes_one_seat(api, service, other_service):
    for _ in range(5):
        tables, key = [api.create(seats=[{}, {}, OPEN]) for _ in range(2)], new_key()

        def send(client, number, tables=tables, key=key):
            return join(tables[number], client, key=key).status_code

        assert sorted(at_once([service, other_service], 2, send)) == [201, 422]


def test_a_code_can_be_looked_up_without_taking_a_seat(api):
    table = api.create(seats=[{}, {}, OPEN])

    def look_up(code):
        return api.post("/v1/invites/lookup", {"invite_code": code}).json()

    assert look_up(table.seating["invite_code"].lower()) == {
        "game_id": table.id,
        "phase": "waiting",
        "managed": False,
    }
    assert join(table).ok
    assert look_up(table.seating["invite_code"].lower())["phase"] == "trump"
    assert look_up("AAAAAAAA")["code"] == "invite_not_found"
