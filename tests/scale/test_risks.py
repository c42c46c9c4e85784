import contextlib

import pytest

from service.settings import Settings
from service.store.redis.connection import Connection
from service.store.redis.health import risks
from tests.support.processes import Redis, free_port
from tests.support.topologies import Cluster

pytestmark = pytest.mark.full


def found(**settings):
    with contextlib.closing(Connection(Settings.from_environment(settings))) as connection:
        return list(risks(connection))


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ("", []),
        ("--maxmemory 1gb", []),
        ("--maxmemory-policy allkeys-lru", []),  # with no limit, nothing is evicted
        ("--maxmemory 1gb --maxmemory-policy volatile-lru", ["set maxmemory-policy to noeviction"]),
        ("--appendonly no", ["set appendonly to yes"]),
    ],
)
def test_a_redis_that_can_lose_games_is_named(options, advice, tmp_path):
    with Redis(tmp_path, *options.split()) as server:
        assert [risk.rpartition(": ")[2] for risk in found(REDIS_URL=server.url)] == advice


def test_every_primary_of_a_cluster_is_checked(tmp_path):
    with Cluster(tmp_path) as cluster:
        assert found(**cluster.settings) == []
        cluster.servers[2].client.config_set("appendonly", "no")
        (risk,) = found(**cluster.settings)
    assert "appendonly" in risk


def test_a_redis_that_is_down_is_not_taken_for_safe():
    (risk,) = found(REDIS_URL=f"redis://127.0.0.1:{free_port()}")
    assert risk.startswith("Redis could not be checked")
