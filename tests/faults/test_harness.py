import pytest

from tests.faults.harness.faults import (
    FAULTS,
    fail_over,
    kill_node,
    kill_reader,
    kill_worker,
    reshard,
)
from tests.faults.harness.figures import figures
from tests.faults.harness.network import NoNamespaces
from tests.faults.harness.run import LIGHT, run

# Each kind of fault at least once. The long run also tries the common ones on other set-ups.
SHORT = FAULTS | {
    "sentinel": (fail_over, kill_reader),
    "cluster": (reshard, kill_node, kill_worker, kill_reader),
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

    assert outcome.problems == []
    assert outcome.struck == {fault.__name__: 1 for fault in SHORT[setup]}
    games, counted = outcome.ledger.games.values(), figures(outcome)
    assert any(account.streamed for account in games)
    assert any(write.route == "joins" for account in games for write in account.writes)
    for feature in (
        "Rematches",
        "Timeouts",
        "Moves of strong bots",
        "Webhooks",
        "Packed games",
    ):
        assert counted[feature], feature
