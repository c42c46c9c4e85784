"""`python -m tests.benchmarks [NAME ...]`: the speed table, on Linux, over loopback."""

import argparse
import os
import pkgutil
import signal
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.rounds import HEADING

# Each is imported only when it runs, so one measure needs nothing of the others.
MEASURES = {
    "move": "moves:against_bare_flask",
    "release": "release:against_the_release",
    "delivery": "delivery:against_boardgame",
    "delivery-postgres": "delivery:against_boardgame_on_postgres",
    "delivery-release": "delivery:against_the_release",
    "bytes": "links:bytes_a_deal",
    "links": "links:waits",
    "operations": "operations:against_their_charges",
    "position": "moves:position_against_move",
    "late": "moves:late_against_early",
    "cold": "moves:cold_against_warm",
    "history": "history:past_against_present",
    "stored": "storage:among_many",
    "lists": "lists:among_many",
    "unmatched": "lists:matching_nothing",
    "erasure": "lists:erasing",
    "streams": "streams:many_open",
    "patch-streams": "streams:many_with_patches",
    "recovery": "recovery:after_a_restart",
    "memory": "storage:finished_game",
    "archived": "storage:archived_games",
    "overload": "overload:strong_bots",
    "readers": "fairness:beside_readers",
    "slow-reader": "long_games:beside_a_slow_reader",
    "cold-reads": "long_games:beside_cold_reads",
    "watchers": "fairness:beside_watchers",
    "creates": "fairness:beside_creates",
    "analyses": "fairness:beside_analyses",
    "self-play": "fairness:beside_self_play",
    "forced": "fairness:forced_against_free",
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of: {', '.join(MEASURES)}")
    parser.add_argument("--quick", action="store_true", help="small sizes, to try things out")
    asked = parser.parse_args()
    if unknown := [name for name in asked.names if name not in MEASURES]:
        parser.error(f"no measure is called {unknown[0]}")

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped
    began, load = time.monotonic(), os.getloadavg()[0]
    print(HEADING, flush=True)
    for name in asked.names or MEASURES:
        with tempfile.TemporaryDirectory(prefix="three58-bench-") as folder:
            measure = pkgutil.resolve_name(f"{__package__}.{MEASURES[name]}")
            for row in measure(Path(folder), asked.quick):
                print(row, flush=True)
    print(
        "\nRatios are medians of rounds, with their quartiles."
        f" Took {time.monotonic() - began:.0f} s on {len(os.sched_getaffinity(0))} cores"
        f" with Python {sys.version.split()[0]};"
        f" the load average was {load:.1f} at the start."
    )
    if asked.quick:
        print("These are the small sizes of --quick: do not quote them.")


if __name__ == "__main__":
    main()
