"""One run on one set-up: play, strike, finish the games, and audit."""

import contextlib
import time
from collections import Counter
from typing import NamedTuple

from tests.faults.harness.audit import audit, audit_service, count_packed, read_logs, webhooks_due
from tests.faults.harness.ledger import Ledger
from tests.faults.harness.players import PLANS, Players
from tests.faults.harness.stage import Stage
from tests.support.client import Api
from tests.support.processes import eventually


class Load(NamedTuple):
    tables: int
    pause: float  # before each move, in seconds
    calm: int  # the writes that must be acknowledged before and after each fault


LIGHT = Load(tables=len(PLANS), pause=0.05, calm=16)
DENSE = Load(tables=3 * len(PLANS), pause=0, calm=1_500)


class Outcome(NamedTuple):
    ledger: Ledger
    logs: dict[str, list[bytes]]  # less those that were spoiled on purpose
    struck: Counter
    problems: list[str]
    seconds: float
    fallbacks: int  # moves that medium made for strong
    packed: int  # games that were packed before the audit


def run(setup, faults, folder, load, writes=0):
    """Strike with each fault in turn until `writes` are acknowledged, and one round at least."""
    with Stage(setup, folder) as stage:
        ledger, began = stage.ledger, time.monotonic()
        with Players(stage.urls, ledger, load.tables, load.pause) as stage.players:
            struck = _strike(stage, faults, load.calm, writes)
        played = time.monotonic() - began
        primaries = [primary.client for primary in stage.primaries()]
        packed, logs = count_packed(primaries), read_logs(primaries)
        logs = {game_id: logs[game_id] for game_id in logs.keys() - ledger.corrupted}
        _await_webhooks(stage, logs)
        _await_results(stage, logs)
        if not (problems := list(audit(ledger, logs))):
            with contextlib.ExitStack() as stack:
                apis = [stack.enter_context(Api(url)) for url in stage.urls]
                problems = list(audit_service(apis, logs))
        fallbacks = stage.worker.output.read_text().count("so medium moves")
        return Outcome(ledger, logs, struck, problems, played, fallbacks, packed)


def _strike(stage, faults, calm, writes):
    """A fault counts only if writes were acknowledged both before it and after it."""
    struck, ledger = Counter(), stage.ledger
    while struck.total() < len(faults) or ledger.acknowledged < writes:
        fault = faults[struck.total() % len(faults)]
        try:
            _await_play(ledger, 0 if struck else calm)
            fault(stage)
            _await_play(ledger, calm)
        except AssertionError as error:
            ledger.problems.append(f"{fault.__name__} did not run its course: {error}")
            break
        struck[fault.__name__] += 1
        stage.collect_webhooks()
    return struck


def _await_play(ledger, writes):
    enough = ledger.acknowledged + writes
    eventually(lambda: ledger.acknowledged >= enough, 60)


def _await_results(stage, logs):
    """The audit names any that are missing."""
    reader = stage.reader
    with contextlib.suppress(AssertionError):
        eventually(lambda: logs.keys() <= set(reader.results()))
    stage.ledger.results.update(reader.results())
    if reader.process.poll() is not None:
        stage.ledger.problems.append(f"the reader stopped: {reader.output.read_text()}")


def _await_webhooks(stage, logs):
    """One that a fault caught in flight comes when its lease ends. The audit names any missing."""
    due = {(game_id, *each) for game_id, raws in logs.items() for each in webhooks_due(raws)}

    def arrived():
        stage.collect_webhooks()
        heard = stage.ledger.webhooks
        return all(heard[game_id][kind, version] for game_id, kind, version in due)

    with contextlib.suppress(AssertionError):
        eventually(arrived, 60)
