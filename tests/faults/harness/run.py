"""One run on one set-up: play, strike, finish the games, and audit."""

import contextlib
import time
from collections import Counter
from typing import NamedTuple

from tests.faults.harness.audit import audit, audit_service, read_logs
from tests.faults.harness.ledger import Ledger
from tests.faults.harness.players import TABLES, Players
from tests.faults.harness.stage import Stage
from tests.support.client import Api
from tests.support.processes import eventually


class Outcome(NamedTuple):
    ledger: Ledger
    logs: dict[str, list[bytes]]  # less those that were spoiled on purpose
    struck: Counter
    problems: list[str]
    seconds: float


def run(setup, faults, folder, seconds):
    """Strike with each fault in turn for `seconds`, and for one whole round at least."""
    with Stage(setup, folder) as stage:
        ledger, began = stage.ledger, time.monotonic()
        with Players(stage.urls, ledger):
            struck = _strike(stage, faults, began + seconds)
        played = time.monotonic() - began
        logs = read_logs(stage.primaries())
        logs = {game_id: logs[game_id] for game_id in logs.keys() - ledger.corrupted}
        if not (problems := list(audit(ledger, logs))):
            with contextlib.ExitStack() as stack:
                apis = [stack.enter_context(Api(url)) for url in stage.urls]
                problems = list(audit_service(apis, logs))
        return Outcome(ledger, logs, struck, problems, played)


def _strike(stage, faults, until):
    """A fault counts only if writes were acknowledged both before it and after it."""
    struck = Counter()
    _await_play(stage.ledger)
    while struck.total() < len(faults) or time.monotonic() < until:
        fault = faults[struck.total() % len(faults)]
        try:
            fault(stage)
            _await_play(stage.ledger)
        except AssertionError as error:
            stage.ledger.problems.append(f"{fault.__name__} did not run its course: {error}")
            break
        struck[fault.__name__] += 1
    return struck


def _await_play(ledger):
    enough = ledger.acknowledged + 2 * TABLES
    eventually(lambda: ledger.acknowledged >= enough, 60)
