"""A page of the operator's lists, among very many games and among a tenth as many."""

import json
from collections import defaultdict

from service.store import indexes, keys
from tests.benchmarks import copies, games, wire
from tests.benchmarks.rounds import interleave, ratio_row
from tests.benchmarks.servers import Deployment, cpu_per_request
from tests.support.client import Api
from tests.support.processes import API_KEY

PAGES = {
    "results": "/v1/results?limit=20",
    "open tables": "/v1/games?status=waiting",
    "one player's games under way": "/v1/games?player_id=regular&status=playing",
    "one player's finished games": "/v1/games?player_id=regular&status=finished",
}


def among_many(folder, quick):
    many = 5_000 if quick else 100_000
    with Deployment(folder) as large, Deployment(folder) as small:
        _fill(large, many)
        _fill(small, many // 10)
        for name, path in PAGES.items():
            request = wire.get(path, API_KEY)
            for each in (large, small):
                page = json.loads(wire.send(each.web.port, [[request]])[0])
                assert len(page.get("results") or page["games"]) == 20
            sides = [
                lambda e=each, r=request: cpu_per_request(e, [[r] * 10]) for each in (large, small)
            ]
            measure = f"A page of {name} with {many:,} games, against {many // 10:,}"
            yield ratio_row(measure, *interleave(1 if quick else 11, *sides), 1.1)


def _fill(deployment, count):
    """Half are open tables. Half are finished, all by one player, who has 30 older games going."""
    redis, seats = deployment.redis.client, [{"player_id": "regular"}, {}, {"kind": "open"}]
    with Api(deployment.web.url) as api:
        waiting, finished = (api.create(seats=seats) for _ in range(2))
        api.post(f"{finished.path}/abort", token=API_KEY)
        for _ in range(30):
            api.create(seats=[*seats[:2], {}])
    lists, now = defaultdict(dict), int(1e6 * redis.time()[0]) + 1_000_000
    for table, key_of in ((waiting, keys.open_tables), (finished, keys.results)):
        ids = copies.store(games.Mirror(redis, table, ()), count // 2)
        for score, game_id in enumerate(ids, now):
            lists[key_of(keys.bucket_of(game_id))][game_id] = score
            if table is finished:
                lists[keys.player(indexes.digest("regular"))][game_id] = score
    for key, scores in lists.items():
        redis.zadd(key, scores)
