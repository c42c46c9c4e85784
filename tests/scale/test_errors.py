"""An error that will pass is an outage. A mistake in a script is not, or it would go unseen."""

import contextlib

import pytest

from tests.support.processes import Redis, on_redis_and_valkey
from tests.support.topologies import Cluster, Pair
from three58.settings import Settings
from three58.store.indexes import references
from three58.store.jobs import TURNS
from three58.store.keys import REFERENCES
from three58.store.log.log import Head
from three58.store.redis.connection import Connection, Script, StoreError, Unavailable
from three58.store.store import Store

KEY = "358:{00}:game:any"


def connect(running, **settings):
    return running(contextlib.closing(Connection(Settings.from_environment(settings))))


@on_redis_and_valkey
def test_a_mistake_in_a_script_is_no_outage_and_a_full_server_is(kind, tmp_path, running):
    server = running(Redis(tmp_path, kind=kind))
    redis = connect(running, REDIS_URL=server.url)

    for mistake in ("return slot", "cluster = 1", "return redis.call('NOTHING')"):
        with pytest.raises(StoreError):
            redis.command("EVAL", mistake, 1, KEY)
    server.client.config_set("maxmemory", 1)
    with pytest.raises(Unavailable):
        redis.command("EVAL", "#!lua\nreturn 1", 1, KEY)


@pytest.mark.full
@on_redis_and_valkey
def test_in_a_cluster_a_script_that_strays_is_told_from_a_moving_slot(kind, tmp_path, running):
    cluster = running(Cluster(tmp_path, kind=kind))
    redis = connect(running, **cluster.settings)

    for tag in range(1, 9):  # some are on the same node, and some on others
        with pytest.raises(StoreError):
            redis.command("EVAL", f"#!lua\nreturn redis.call('GET', '{{{tag}}}')", 1, KEY)

    def read_a_key_that_has_gone():
        script = "#!lua\nreturn redis.call('GET', KEYS[1] .. ':gone')"
        with pytest.raises(Unavailable):
            redis.command("EVAL", script, 1, KEY)
        raise InterruptedError  # which leaves the slot half moved

    redis.command("SET", KEY, 1)
    with pytest.raises(InterruptedError):
        cluster.reshard(read_a_key_that_has_gone)


@pytest.mark.full
@pytest.mark.parametrize("successor", ["00alone", "00alone:next"])
def test_a_queues_only_job_is_put_off_while_its_slot_moves(successor, tmp_path, running):
    cluster = running(Cluster(tmp_path))
    store = running(contextlib.closing(Store(Settings.from_environment(cluster.settings))))
    store.redis.command("SET", KEY, 1)
    store.jobs.schedule(TURNS, "00alone", 1)
    (job,), _ = store.jobs.lease(TURNS, 0, 1, 10, 1)
    leased = [job]

    assert cluster.reshard(lambda: leased and store.jobs.reschedule(leased.pop(), 20, successor))

    jobs, _ = store.jobs.lease(TURNS, 0, 20, 30, 5)
    assert [each.name for each in jobs] == [successor]


@pytest.mark.full
@pytest.mark.parametrize(
    ("then", "listed"), [(references.adding, ["finished"]), (references.removing, [])]
)
def test_an_entry_that_empties_an_index_is_stored_whole_while_its_slot_moves(
    then, listed, tmp_path, running
):
    cluster = running(Cluster(tmp_path))
    store = running(contextlib.closing(Store(Settings.from_environment(cluster.settings))))
    game_id, label, raw = "0" * 22, references.Label.of("cup", 1), b'{"v":4}'
    effects = [references.adding(game_id, label, "playing")]
    assert store.log.append(game_id, Head(), 0, "first", raw, effects)
    effects = [references.removing(game_id, label, "playing"), then(game_id, label, "finished")]
    unsent = [(game_id, Head().after(raw), 0, "second", raw, effects)]

    assert cluster.reshard(lambda: unsent and store.log.append(*unsent.pop()))

    assert store.log.entries(game_id, 0, 9) == [raw, raw]
    members = store.redis.command("ZRANGE", store.keys.in_bucket(0, REFERENCES), 0, -1)
    assert members == [label.member(standing, game_id).encode() for standing in listed]


@pytest.mark.full
def test_a_mistake_in_the_check_of_a_write_is_not_blamed_on_the_replicas(tmp_path, running):
    settings = Settings(redis_url=running(Pair(tmp_path)).primary.url)
    store = running(contextlib.closing(Store(settings)))

    with pytest.raises(StoreError):  # it lacks its arguments
        store.durability.confirm(Script("indexes/lacks"), [KEY])
