"""What each format version stored must open, whole, for ever. Never regenerate these folders.

Each holds all of a Redis (`redis.json`), what the service that wrote it answered to reads and to
retries, and the ways into its unfinished games. A new format version adds a folder.
"""

import json
from pathlib import Path
from typing import get_args

import pytest

from service.game.events import Event
from service.store import codec
from tests.support.client import Api, Table
from tests.support.processes import Redis, Service

FOLDERS = sorted(Path(__file__).parent.glob("v*"))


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


@pytest.mark.parametrize("snapshots", [True, False], ids=["with-snapshots", "without"])
@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_frozen_games_read_retry_and_play_on(running, tmp_path, folder, snapshots):
    redis = running(Redis(tmp_path))
    restore(redis.client, folder, snapshots)
    api = running(Api(running(Service(tmp_path, REDIS_URL=redis.url)).url))

    for read in load(folder / "reads.jsonl"):
        assert holds(api.get(read["path"], read["token"]).json(), read["answer"]), read["path"]
    for sent in load(folder / "retries.jsonl"):
        again = api.post(sent["path"], sent["body"], sent["token"], key=sent["key"])
        assert (again.status_code, again.headers["Idempotent-Replayed"]) == (sent["status"], "true")
        assert holds(again.json() if again.content else None, sent["answer"]), sent["path"]

    unfinished = load(folder / "unfinished.json")
    assert Table(api, unfinished["in_play"]).play()["phase"] == "finished"
    assert api.post("/v1/joins", {"invite_code": unfinished["invite_code"]}).status_code == 201


def test_the_current_format_is_frozen_with_every_type_of_event():
    stored = load(Path(__file__).parent / f"v{codec.FORMAT}" / "redis.json").values()
    entries = [codec.decode(raw.encode()) for value in stored for raw in value.get("list", ())]

    assert {type(event) for entry in entries for event in entry.events} == set(get_args(Event))
