"""Patches and short answers, which save a client's bytes."""

import pytest

from tests.api.seats import join
from tests.support.client import Table
from tests.support.processes import API_KEY
from tests.support.streams import Stream

PATCHED = {"with_game": "true", "patches": "true"}


def patched(target, patch):
    """As docs/clients.md describes it."""
    if not isinstance(patch, dict):
        return patch
    is_list = isinstance(target, list)
    fields = {str(n): item for n, item in enumerate(target)} if is_list else dict(target or {})
    for name, change in patch.items():
        if change is None:
            del fields[name]
        else:
            fields[name] = patched(fields.get(name), change)
    return list(fields.values()) if is_list else fields


def rebuilt(events):
    game = None
    for event in events:
        if "patch" in event:
            event["game"] = patched(game, event.pop("patch"))
        game = event.get("game", game)
    return events


def page(table, seat, **query):
    return table.api.get(f"{table.path}/events", table.token(seat), **PATCHED | query).json()


@pytest.mark.parametrize(("preset", "seat"), [("turkish", 0), ("polish", 1), ("bulgarian", None)])
def test_patches_rebuild_every_game(api, other_api, running, preset, seat):
    rules = {"preset": preset, "deals": 2, "twelve_wins": False}
    table = api.create(seats=[{}, {}, {"kind": "open"}], rules=rules, turn_seconds=600)
    stream = running(Stream(other_api.url, table, seat, **PATCHED))
    table.tokens |= Table(api, join(table).json()).tokens
    games, polled, last = {}, [], {}
    while True:
        game = table.view(seat)
        games[game["version"]] = game
        last = page(table, seat, after=len(polled), digest=last.get("digest", ""))
        polled += last["events"]
        if game["phase"] == "finished":
            break
        assert table.send(*table.next_move(game)).ok

    for events in stream.take(game["version"]), polled:
        assert 1 <= sum("game" in event for event in events) <= 2  # a join may send it whole
        moves = [event for event in rebuilt(events) if "game" in event]
        assert {event["seq"]: event["game"] for event in moves[1:]} == games


def test_a_game_that_the_client_does_not_hold_is_sent_whole(api):
    table = api.create(seats=[{}, {}, {"name": "Şule", "player_id": "u-patched"}])
    mine, theirs = page(table, 0), page(table, 1)
    for _ in range(6):  # so that the Game held has left the service's memory
        assert table.send(*table.next_move(table.view(0))).ok

    def first_form(**query):
        events = page(table, 0, after=mine["next_after"], **query)["events"]
        return next(form for event in events for form in ("game", "patch") if form in event)

    assert first_form(digest=mine["digest"]) == "patch"
    assert first_form(digest=mine["digest"], patches="false") == "game"
    assert first_form(digest=theirs["digest"]) == "game"
    assert first_form() == "game"
    api.post("/v1/erasures", {"player_id": "u-patched"}, API_KEY)
    assert first_form(digest=mine["digest"]) == "game"


def test_a_short_answer_has_only_the_version_and_a_refusal_is_whole(api):
    table = api.create(rules={"first_dealer": "first_seat"})

    def name_trump(**headers):
        return table.send(0, "trump", {"suit": "hearts"}, headers=headers)

    key = {"Idempotency-Key": "short"}
    first, again = (name_trump(Prefer="return=minimal", **key) for _ in range(2))

    assert (first.status_code, again.status_code) == (204, 204)
    assert again.headers["Idempotent-Replayed"] == "true"
    game = name_trump(**key).json()
    assert first.headers["Game-Version"] == again.headers["Game-Version"] == str(game["version"])
    assert name_trump(Prefer="return=minimal").json()["code"] == "wrong_phase"
