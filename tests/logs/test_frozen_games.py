"""What each format version stored must open, whole, for ever. Never regenerate these folders.

Each holds all of a Redis (`redis.json`), what the service that wrote it answered to reads and to
retries, and the ways into its unfinished games. A new format version adds a folder, which
`freeze.py` writes.
"""

import json
from dataclasses import fields
from typing import get_args

import pytest

from tests.game.positions import LATER_OPTIONS
from tests.logs.frozen import LOGS, assert_answers_as_then, holds, load, restore
from tests.support.client import Api, Table
from tests.support.processes import API_KEY, Redis, Service, Worker, eventually
from tests.support.receiver import Receiver
from tests.support.stored import KEYS, game_ids, is_packed, read_logs
from three58.game.events import CardPlayed, Event, GameCreated, SeatTaken
from three58.game.formats import FORMAT
from three58.game.rules import Rules
from three58.game.setup import Setup
from three58.store import keys
from three58.store.log import codec

FOLDERS = sorted(LOGS.glob("v*"))
WITH_EVERY_STATE = [folder for folder in FOLDERS if (folder / "webhooks.json").exists()]


@pytest.fixture(
    params=[True, pytest.param(False, marks=pytest.mark.full)], ids=["with-snapshots", "without"]
)
def redis(request, running, tmp_path, folder):
    server = running(Redis(tmp_path))
    restore(lambda _: server.client, folder, snapshots=request.param)
    return server


@pytest.fixture
def api(running, tmp_path, redis):
    service = running(Service(tmp_path, REDIS_URL=redis.url, THREE58_BOT_DELAY_MS=0))
    return running(Api(service.url))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_frozen_games_read_retry_and_play_on(api, folder):
    assert_answers_as_then(api, folder)

    unfinished = load(folder / "unfinished.json")
    assert Table(api, unfinished["in_play"]).play()["phase"] == "finished"
    assert api.post("/v1/joins", {"invite_code": unfinished["invite_code"]}).status_code == 201


@pytest.mark.full
@pytest.mark.parametrize("folder", WITH_EVERY_STATE, ids=lambda folder: folder.name)
def test_every_frozen_state_carries_on(running, tmp_path, redis, api, folder):
    unfinished = load(folder / "unfinished.json")
    invite = {"invite_code": unfinished.pop("invite_code")}
    tables = {name: Table(api, seating) for name, seating in unfinished.items()}
    on_the_clock = tables["clock"].view()
    # Rather than wait for the fifteen seconds that a clock gets back after an outage.
    eventually(lambda: redis.client.delete(KEYS.beside(tables["clock"].id, keys.RESUMED)))
    receiver = running(Receiver())
    running(Worker(tmp_path, REDIS_URL=redis.url, **receiver.settings))

    for _ in range(2):
        tables["waiting"].tokens |= Table(api, api.post("/v1/joins", invite).json()).tokens
    rematch = tables["rematch_waiting"]
    asked = [Table(api, tables["finished"].send(seat, "rematch").json()) for seat in range(3)]
    assert ({each.id for each in asked}, asked[0].tokens) == ({rematch.id}, rematch.tokens)
    rematch.tokens |= asked[1].tokens | asked[2].tokens

    tables["clock"].wait_for(lambda game: game["version"] > on_the_clock["version"])
    fired = tables["clock"].events()[on_the_clock["version"]]
    assert (fired["type"], fired["seat"]) == ("turn_timed_out", on_the_clock["turn"])

    def delivered():
        return {each.id: each.verified() for each in receiver.attempts(tables["webhooks"].id)}

    waiting = load(folder / "webhooks.json")
    eventually(lambda: len(delivered()) >= len(waiting))
    assert delivered() == waiting

    for name, table in tables.items():
        if table.view().get("held"):
            assert api.post(f"{table.path}/release", token=API_KEY).ok
        table.wait_for(lambda game: game["phase"] != "break")
        reason = "aborted" if name == "aborted" else "most_points"
        assert table.play_with_bots()["result"]["reason"] == reason, name


def test_games_in_which_an_absent_player_counted_as_agreeing_keep_their_results(running, tmp_path):
    """Release 2.0 stored these: two ends and a take-back that one player never accepted."""
    folder, redis = LOGS / "agreed-while-away", running(Redis(tmp_path))
    restore(lambda _: redis.client, folder)
    api = running(Api(running(Service(tmp_path, REDIS_URL=redis.url)).url))

    for read in load(folder / "reads.jsonl"):
        assert holds(api.get(read["path"], read["token"]).json(), read["answer"]), read["path"]


def test_the_current_format_is_frozen_with_every_type_of_event(running, tmp_path):
    """And with every setting, an avatar, a beginner, a move's token, a pack and an erasure."""
    client = running(Redis(tmp_path)).client
    restore(lambda _: client, LOGS / f"v{FORMAT}")
    raws = [raw for log in read_logs([client]).values() for raw in log]
    entries = list(map(codec.decode, raws))
    events = [event for entry in entries for event in entry.events]
    setups = [event.setup for event in events if isinstance(event, GameCreated)]

    assert set(map(type, events)) == set(get_args(Event))
    for field in fields(Setup):
        assert any(getattr(setup, field.name) != field.default for setup in setups), field.name
    for field in ("targets", "first_lead", "rotation", "no_trump", "points_to_win", *LATER_OPTIONS):
        assert any(getattr(each.rules, field) != getattr(Rules(), field) for each in setups), field
    players = [event.player for event in events if isinstance(event, SeatTaken)]
    assert any(player.has_avatar for player in players)
    assert any(player.level == "beginner" for player in players)
    assert any(
        each.request and each.by and CardPlayed in map(type, each.events) for each in entries
    )
    assert any(is_packed(client, game_id) for game_id in game_ids([client]))
    assert any(None in json.loads(client.get(key)) for key in client.keys("*:people"))
