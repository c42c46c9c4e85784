"""`python -m tests.faults.harness`: run each set-up, print the figures, and fail on any problem."""

import argparse
import shutil
import signal
import sys
import tempfile
from pathlib import Path

from tests.faults.harness.faults import FAULTS
from tests.faults.harness.ledger import CLOSED, UNAVAILABLE
from tests.faults.harness.run import run

MOST_SECONDS = 3_600


def figures(outcome):
    ledger = outcome.ledger
    return {
        "Seconds of play": round(outcome.seconds),
        "Games": len(ledger.games),
        "Games followed by a stream": sum(a.streamed is not None for a in ledger.games.values()),
        "Acknowledged writes": ledger.acknowledged,
        "Of those, answered as a replay": ledger.replayed,
        "Log entries, with bots' moves": sum(map(len, outcome.logs.values())),
        "503s": ledger.failures[UNAVAILABLE],
        "Closed connections": ledger.failures[CLOSED],
        "Other failures": sum(
            count for how, count in ledger.failures.items() if how not in (UNAVAILABLE, CLOSED)
        ),
        "Longest request with its retries, s": round(ledger.longest_wait, 1),
        "Problems": len(outcome.problems),
    } | {f"`{name}`": count for name, count in outcome.struck.items()}


def table(outcomes):
    columns = [figures(outcome) for outcome in outcomes.values()]
    names = dict.fromkeys(name for column in columns for name in column)
    rows = [["", *outcomes], ["---", *["---:"] * len(columns)]]
    rows += [[name, *(f"{c[name]:,}" if name in c else "" for c in columns)] for name in names]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults.harness")
    parser.add_argument("--seconds", type=int, default=240, help="of faults, over all set-ups")
    parser.add_argument("--setup", choices=FAULTS, action="append", help="all if left out")
    arguments = parser.parse_args()
    if not 0 <= arguments.seconds <= MOST_SECONDS:
        parser.error(f"--seconds must be from 0 to {MOST_SECONDS}")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the servers are stopped too

    setups, outcomes = dict.fromkeys(arguments.setup or FAULTS), {}
    for setup in setups:
        folder = Path(tempfile.mkdtemp(prefix=f"three58-faults-{setup}-"))
        print(f"{setup}: in {folder}, which is kept only on a failure", file=sys.stderr)
        seconds = arguments.seconds / len(setups)
        outcome = outcomes[setup] = run(setup, FAULTS[setup], folder, seconds)
        for problem in outcome.problems:
            print(f"{setup}: {problem}", file=sys.stderr)
        if not outcome.problems:
            shutil.rmtree(folder)
    print(table(outcomes))
    return any(outcome.problems for outcome in outcomes.values())


if __name__ == "__main__":
    sys.exit(main())
