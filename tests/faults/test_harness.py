from collections import Counter

import pytest

from tests.faults.harness.faults import (
    FAULTS,
    cut_replica,
    fail_over,
    flood_cache,
    kill_archiver,
    kill_node,
    kill_reader,
    lag_replica,
    partition,
    reshard,
    split,
)
from tests.faults.harness.figures import figures
from tests.faults.harness.network import NoNamespaces
from tests.faults.harness.run import LIGHT, run

# Each kind of fault at least once. The long run also tries the common ones on other set-ups.
SHORT = FAULTS | {
    "sentinel": (fail_over, kill_reader),
    "cluster": (reshard, kill_node, kill_archiver, kill_reader),
    "namespaces": (partition, split),
    "evicting": (flood_cache,),
}


def test_the_short_run_leaves_out_no_kind_of_fault():
    assert set().union(*SHORT.values()) == set().union(*FAULTS.values())


@pytest.mark.full
@pytest.mark.parametrize(
    "setup",
    [
        pytest.param(each, marks=pytest.mark.alone) if each == "namespaces" else each
        for each in SHORT
    ],
)
def test_nothing_acknowledged_is_lost_or_doubled_by_a_round_of_faults(setup, tmp_path):
    try:
        outcome = run(setup, SHORT[setup], tmp_path, LIGHT)
    except NoNamespaces as reason:
        pytest.skip(str(reason))

    assert not outcome.problems, "\n".join(outcome.problems)
    assert outcome.struck == Counter(fault.__name__ for fault in SHORT[setup])
    games, counted = outcome.ledger.games.values(), figures(outcome)
    assert any(account.streamed for account in games)
    assert any(write.route == "joins" for account in games for write in account.writes)
    for feature in (
        "Rematches",
        "Timeouts",
        "Claims",
        "Take-backs",
        "Pauses",
        "Breaks ended by time",
        "Breaks ended by the players",
        "Holds within a deal",
        "Releases that dealt",
        "Substitutes",
        "Reactions",
        "Moves of strong bots",
        "Webhooks",
        "Archived games",
        "Erasures",
        "Deletions",
    ):
        assert counted[feature], feature


def flood_cache_with_games_that_expire(stage):
    (server,) = stage.primaries()
    for key in server.client.keys("358:*:game:*"):
        server.client.expire(key, 86_400)
    server.client.config_set("maxmemory-policy", "volatile-random")  # or only idle ones would go
    flood_cache(stage)


@pytest.mark.full
@pytest.mark.parametrize(
    ("setup", "fault"),
    [
        ("managed", lag_replica),
        ("managed", cut_replica),
        ("evicting", flood_cache_with_games_that_expire),
    ],
)
def test_a_service_that_takes_no_care_is_found_to_lose_moves(setup, fault, tmp_path):
    outcome = run(setup, (fault,), tmp_path, LIGHT, THREE58_REDIS_REPLICAS=0)

    assert any(problem.endswith("is missing") for problem in outcome.problems)
