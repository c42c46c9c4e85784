import pytest

from tests.faults.harness.faults import FAULTS, fail_over, reshard
from tests.faults.harness.run import run

# Each kind of fault once. The long run also tries the common ones on every set-up.
SHORT = {"single": FAULTS["single"], "sentinel": (fail_over,), "cluster": (reshard,)}


def test_the_short_run_leaves_out_no_kind_of_fault():
    assert set().union(*SHORT.values()) == set().union(*FAULTS.values())


@pytest.mark.full
@pytest.mark.parametrize("setup", SHORT)
def test_nothing_acknowledged_is_lost_or_doubled_by_a_round_of_faults(setup, tmp_path):
    outcome = run(setup, SHORT[setup], tmp_path, seconds=0)

    assert outcome.problems == []
    assert outcome.struck == {fault.__name__: 1 for fault in SHORT[setup]}
    games = outcome.ledger.games.values()
    assert any(account.streamed for account in games)
    assert any(write.route == "joins" for account in games for write in account.writes)
    assert sum(map(len, outcome.logs.values())) > outcome.ledger.acknowledged, "no bot moved"
