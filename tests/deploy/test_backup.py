"""Backup and restore, by the commands in the manual."""

import os
import re
import subprocess

import pytest
from redis import Redis as Client

from tests.deploy.stack import PASSWORD, ROOT, Gunicorn, Redis, program
from tests.support.client import Api
from tests.support.processes import Worker, environment, redis_server

pytestmark = pytest.mark.full


def follow(heading, redis, backup):
    """Run the first block under a heading. Returns whether it succeeded."""
    for name in ("redis-cli", "redis-check-rdb"):
        program(name, "apt-get install redis-tools, or brew install redis", redis_server().parent)
    manual = (ROOT / "docs" / "operations.md").read_text()
    steps = re.search(f"### {heading}\n.*?```sh\n(.*?)```", manual, re.DOTALL)[1]
    env = environment(
        PATH=os.pathsep.join([str(redis_server().parent), os.environ["PATH"]]),
        REDIS_HOST="127.0.0.1",
        REDIS_PORT=redis.port,
        REDISCLI_AUTH=PASSWORD,
        BACKUP=backup,
        DATA=redis.data,
    )
    return subprocess.run(["sh", "-c", steps], env=env, timeout=60).returncode == 0


def test_games_play_on_from_a_backup(running, tmp_path):
    redis, backup = running(Redis(tmp_path)), tmp_path / "games.rdb"
    gunicorn = running(Gunicorn(tmp_path, REDIS_URL=redis.url))
    api = running(Api(gunicorn.url))
    people = api.create(rules={"deals": 3, "twelve_wins": False})
    people.play(lambda game: game["deal"] == 2)
    bot = {"kind": "bot", "level": "easy"}  # deals first, so its turn is due in the backup
    bots = api.create(rules={"deals": 3, "first_dealer": "first_seat"}, seats=[bot, bot, {}])
    before = people.events(0)

    assert follow("Backup", redis, backup)
    assert people.send(*people.next_move()).ok
    later = api.create()
    api.session.close()
    gunicorn.stop()
    redis.stop()
    assert follow("Restore", redis, backup)
    running(redis)
    gunicorn.start()
    running(Worker(tmp_path, REDIS_URL=redis.url))

    assert people.events(0) == before
    assert not api.get(later.path, later.spectator).ok
    assert people.play()["phase"] == "finished"
    bots.wait_for(lambda game: game["phase"] == "play" and game["turn"] == 2)

    redis.kill()  # what follows a restore is as durable as what went before
    redis.start()
    assert people.view()["phase"] == "finished"


def test_a_backup_fills_a_new_disk_but_a_damaged_one_replaces_nothing(running, tmp_path):
    redis, backup = running(Redis(tmp_path)), tmp_path / "games.rdb"
    running(Client.from_url(redis.url)).set("key", "value")
    assert follow("Backup", redis, backup)
    new = Redis(tmp_path)
    assert follow("Restore", new, backup)
    assert running(Client.from_url(running(new).url)).get("key") == b"value"

    redis.stop()
    backup.write_bytes(backup.read_bytes()[:-20])
    files = sorted(redis.data.rglob("*"))
    assert not follow("Restore", redis, backup)
    assert sorted(redis.data.rglob("*")) == files


def test_a_failed_backup_keeps_the_last_one(tmp_path):
    backup = tmp_path / "games.rdb"
    backup.write_text("the last one")
    assert not follow("Backup", Redis(tmp_path), backup)
    assert backup.read_text() == "the last one"
