"""Going back in a long game, against reading it as it is."""

from tests.benchmarks import games, wire
from tests.benchmarks.rounds import interleave, ratio_row
from tests.benchmarks.servers import Deployment, cpu_per_request


def past_against_present(folder, quick):
    """The last move but one of each deal, which is the furthest from any snapshot."""
    deals = 9 if quick else 99
    with Deployment(folder, THREE58_RATE_LIMITS="off") as service:
        (game,), dearest = games.create(service, 1, deals), []
        for _ in range(deals):
            moves = game.plan()
            wire.send(service.web.port, [[move.request for move in moves]])
            dearest.append(moves[-2])

        def cost(requests, retry=False):
            queues = wire.spread(requests * 3, games.IN_FLIGHT)
            return lambda: cpu_per_request(service, queues, retry)

        token = game.tokens[0]
        plain, versions, retries = interleave(
            1 if quick else 7,
            cost([wire.get(game.path, token)] * deals),
            cost([wire.get(f"{game.path}?version={move.version}", token) for move in dearest]),
            cost([move.request for move in dearest], retry=True),
        )
    yield ratio_row(
        f"A past version of a {deals}-deal game, against a plain read", versions, plain, 5
    )
    yield ratio_row("A late retry in that game, against a plain read", retries, plain, 5)
