"""The CPU of a move: against a bare route, late in a long game, and on a cold process."""

from tests.benchmarks import games
from tests.benchmarks.rounds import interleave, ratio_row
from tests.benchmarks.servers import BareFlask, Deployment, cpu_per_request


def against_bare_flask(folder, quick):
    """A round is one whole deal of every game. The bare route gets requests of the same shape."""
    with Deployment(folder) as service, BareFlask(folder) as bare:
        tables = games.create(service)
        same_shape = [table.requests() for table in tables]
        ours, baseline = interleave(
            3 if quick else 11,
            lambda: cpu_per_request(service, [table.requests() for table in tables]),
            lambda: cpu_per_request(bare, same_shape),
        )
    yield ratio_row("A move, against a bare Flask route", ours, baseline, 2.5)
