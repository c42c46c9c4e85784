"""The last release and today's code on one Redis, while games are being played."""

import contextlib
import json
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import requests

from tests.api.seats import BOT
from tests.logs.frozen import holds
from tests.support.client import Api, new_key
from tests.support.processes import API_KEY, Redis, Service, Worker, eventually
from tests.support.release import checked_out, released
from tests.support.stored import KEYS, is_packed, read_logs
from three58.game.formats import BASE_FORMAT

pytestmark = pytest.mark.full

RULES = {"deals": 2, "twelve_wins": False}
GAMES = [
    {"rules": RULES, "seats": [{"name": "Ayşe", "player_id": "u-1"}, {}, BOT]},
    {"rules": RULES | {"preset": "polish"}, "turn_seconds": 600, "bank_seconds": 60},
    {"rules": RULES | {"preset": "bulgarian"}, "offers": True, "reference": "cup"},
]


@pytest.fixture
def site(tmp_path, running):
    """`old` and `new` each have an API and a worker, which are not started yet."""
    redis, code = running(Redis(tmp_path)), checked_out(tmp_path)
    (archive := tmp_path / "archive").mkdir()
    settings = {"REDIS_URL": redis.url, "THREE58_PACK_AFTER_SECONDS": 0}
    settings |= {"THREE58_ARCHIVE_URL": archive.as_uri(), "THREE58_BOT_DELAY_MS": 0}
    old, new = ([part(tmp_path, **settings) for part in (Service, Worker)] for _ in range(2))
    old = [released(part, code) for part in old]
    return SimpleNamespace(redis=redis, archive=archive, old=old, new=new)


class Balanced(Api):
    """Sends each request to any API that is up, and sends each write twice with one key."""

    def __init__(self, urls, acknowledged):
        super().__init__(None)
        self._urls, self._acknowledged, self._rng = urls, acknowledged, random.Random(0)

    def request(self, method, path, token=None, key=None, **options):
        def attempt():
            self.url = self._rng.choice(self._urls[:])
            response = Api.request(self, method, path, token, key, **options)
            return response.status_code != 503 and [response]

        key = key or (new_key() if method == "POST" else None)
        [first] = eventually(attempt, 60, ignoring=(requests.RequestException,))
        if key:
            [again] = eventually(attempt, 60, ignoring=(requests.RequestException,))
            assert (first.ok, again.headers.get("Idempotent-Replayed")) == (True, "true")
            self._acknowledged.append(path)
        return first


def test_games_that_use_nothing_new_play_through_an_upgrade_and_back(site, running):
    urls, acknowledged, finished, stopping = [], [], [], threading.Event()

    def play(body):
        with Balanced(urls, acknowledged) as api:
            while not stopping.is_set():
                finished.append(api.create(**body).play_with_bots()["id"])

    def start(release):
        api, _ = map(running, release)
        urls.append(api.url)

    def stop(release):
        for part in release:
            part.stop()
        urls.remove(release[0].url)

    def let_play_go_on():
        goal = len(acknowledged) + 120
        eventually(lambda: len(acknowledged) > goal or any(p.done() for p in players), 120)

    with ThreadPoolExecutor() as pool, contextlib.ExitStack() as stack:
        stack.callback(stopping.set)
        start(site.old)
        players = [pool.submit(play, body) for body in GAMES]
        for step, release in (
            (start, site.new),
            (stop, site.old),
            (start, site.old),
            (stop, site.new),
        ):
            let_play_go_on()
            step(release)
        let_play_go_on()
    for player in players:
        player.result()

    old, new = (running(Api(each.url)) for each in (site.old[0], running(site.new[0])))
    eventually(lambda: all(is_packed(site.redis.client, each) for each in finished), 60)
    eventually(lambda: not site.redis.client.keys("*:pack"), 90)
    for path in (
        f"/v1/games/{each}{end}" for each in finished for end in ("", "/events", "/record")
    ):
        assert holds(new.get(path, API_KEY).json(), old.get(path, API_KEY).json())
    for api in old, new:
        results = api.get("/v1/results", API_KEY, limit=100).json()["results"]
        assert sorted(each["id"] for each in results) == sorted(finished)
    logs = read_logs([site.redis.client], site.archive).values()
    entries = [json.loads(raw) for log in logs for raw in log]
    assert {entry["v"] for entry in entries} == {BASE_FORMAT}
    assert sum("req" in entry for entry in entries) == len(acknowledged)


def test_the_release_answers_503_for_just_the_games_that_use_something_new(site, running):
    old, new = (running(Api(running(each[0]).url)) for each in (site.old, site.new))
    settings = {"break_seconds": 5, "hold": "start", "bot_delay_ms": 900, "reactions": ["wow"]}
    tables = [new.create(**{name: value}) for name, value in settings.items()]
    tables.append(new.create(seats=[{"avatar": "fox"}, {}, {}]))
    tables.append(new.create(seats=[{}, {}, {"kind": "bot", "level": "beginner"}]))
    for route, body in ("hold", None), ("seats/2/player", {}):
        tables.append(table := old.create(seats=[{}, {}, BOT]))
        assert table.view()
        assert new.post(f"{table.path}/{route}", body, API_KEY).ok
    before = [list(map(site.redis.client.dump, KEYS.of_game(table.id))) for table in tables]

    for table in tables:
        answers = [old.get(table.path + end, API_KEY) for end in ("", "/events", "/audit")]
        answers += [old.post(f"{table.path}/leave", token=table.token(0))]
        answers += [old.request("DELETE", table.path, API_KEY)]
        assert {each.status_code for each in answers} == {503}

    assert [list(map(site.redis.client.dump, KEYS.of_game(each.id))) for each in tables] == before


def test_the_release_serves_a_seat_whose_moves_name_their_device(site, running):
    old, new = (running(Api(running(each[0]).url)) for each in (site.old, site.new))
    table = new.create(rules=RULES)
    new.post(f"{table.path}/seats/0/token", {"keep_others": True}, API_KEY)
    table.play(lambda game: game["deal"] == 2)

    for path in (table.path + end for end in ("", "/audit")):
        assert holds(new.get(path, API_KEY).json(), old.get(path, API_KEY).json())
    assert (
        new.get(f"{table.path}/events", API_KEY).text
        == old.get(f"{table.path}/events", API_KEY).text
    )
