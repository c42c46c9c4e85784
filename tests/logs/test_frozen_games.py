"""What each format version stored must open, whole, for ever. Never regenerate these folders.

Each holds all of a Redis (`redis.json`), what the service that wrote it answered to reads and to
retries, and the ways into its unfinished games. A new format version adds a folder, which
`freeze.py` writes.
"""

import json
from pathlib import Path
from typing import get_args

import pytest

from service.game.events import Event
from service.store import codec
from tests.support.client import Api, Table
from tests.support.processes import API_KEY, Redis, Service, Worker, eventually
from tests.support.receiver import Receiver

FOLDERS = sorted(Path(__file__).parent.glob("v*"))
WITH_EVERY_STATE = [folder for folder in FOLDERS if (folder / "webhooks.json").exists()]


def load(path):
    text = path.read_text(encoding="utf-8")
    return list(map(json.loads, text.splitlines())) if path.suffix == ".jsonl" else json.loads(text)


def holds(now, then):
    """Equal, except that an object may have gained fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def restore(client, folder, snapshots):
    for key, value in load(folder / "redis.json").items():
        match value:
            case {"list": entries}:
                client.rpush(key, *entries)
            case {"string": text}:
                client.set(key, text)
            case {"zset": scores}:
                client.zadd(key, scores)
            case {"hash": fields} if snapshots or not key.endswith(":notes"):
                client.hset(key, mapping=fields)
            case {"hash": notes}:  # of which only a waiting webhook cannot be done without
                for name in filter(lambda name: name.startswith("webhook:"), notes):
                    client.hset(key, name, notes[name])


@pytest.fixture(params=[True, False], ids=["with-snapshots", "without"])
def redis(request, running, tmp_path, folder):
    server = running(Redis(tmp_path))
    restore(server.client, folder, snapshots=request.param)
    return server


@pytest.fixture
def api(running, tmp_path, redis):
    service = running(Service(tmp_path, REDIS_URL=redis.url, THREE58_BOT_DELAY_MS=0))
    return running(Api(service.url))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_frozen_games_read_retry_and_play_on(api, folder):
    for read in load(folder / "reads.jsonl"):
        answer, then = api.get(read["path"], read["token"]).json(), read["answer"]
        for game, old in zip(*(each.get("games", [each]) for each in (answer, then)), strict=True):
            if "deadline" in old and game["deadline"] != old["deadline"]:
                # The time since it was frozen was an outage, which a running clock gets back.
                assert game["deadline"] > old.pop("deadline")
                assert (
                    game["version"] == api.get(f"/v1/games/{game['id']}", API_KEY).json()["version"]
                )
        assert holds(answer, then), read["path"]
    for sent in load(folder / "retries.jsonl"):
        again = api.post(sent["path"], sent["body"], sent["token"], key=sent["key"])
        assert (again.status_code, again.headers["Idempotent-Replayed"]) == (sent["status"], "true")
        assert holds(again.json() if again.content else None, sent["answer"]), sent["path"]

    unfinished = load(folder / "unfinished.json")
    assert Table(api, unfinished["in_play"]).play()["phase"] == "finished"
    assert api.post("/v1/joins", {"invite_code": unfinished["invite_code"]}).status_code == 201


@pytest.mark.parametrize("folder", WITH_EVERY_STATE, ids=lambda folder: folder.name)
def test_every_frozen_state_carries_on(running, tmp_path, redis, api, folder):
    unfinished = load(folder / "unfinished.json")
    invite = {"invite_code": unfinished.pop("invite_code")}
    tables = {name: Table(api, seating) for name, seating in unfinished.items()}
    on_the_clock = tables["clock"].view()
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
        assert table.play_with_bots()["result"]["reason"] == "most_points", name


def test_the_current_format_is_frozen_with_every_type_of_event():
    stored = load(Path(__file__).parent / f"v{codec.FORMAT}" / "redis.json").values()
    entries = [codec.decode(raw.encode()) for value in stored for raw in value.get("list", ())]

    assert {type(event) for entry in entries for event in entry.events} == set(get_args(Event))
