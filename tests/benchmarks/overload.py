"""More games of strong bots than one search thread can serve, while a person asks for hints."""

import time
from functools import partial
from statistics import fmean, median, stdev

from service import bots
from service.cli.arena import duplicate_deal
from service.game.rules import PRESETS
from tests.benchmarks.rounds import Row
from tests.benchmarks.usage import cpu_seconds, family
from tests.operations.test_seeing import scrape
from tests.support.client import Api
from tests.support.thinking import thinking_service

# A game needs a person. This one is away, so a clock makes a third of the moves.
SEATS = [{}, *[{"kind": "bot", "level": "strong"}] * 2]


def strong_bots(folder, quick):
    games, seconds = (30, 2) if quick else (300, 20)
    with (
        thinking_service(folder, THREE58_BOT_DELAY_MS=700) as (_, service, worker),
        Api(service.url) as api,
    ):
        person = api.create(hints=True, rules={"twelve_wins": False})
        for _ in range(games):
            api.create(seats=SEATS, turn_seconds=1, rules={"twelve_wins": False})
        time.sleep(seconds / 4)  # for the backlog to settle

        first, began, hints, lags = scrape(api), time.monotonic(), [], []
        cpu = -cpu_seconds(family(worker))
        while time.monotonic() < began + seconds:
            hints.append(hint(person))
            lags.append(scrape(api)["worker_lag_seconds", "turns"])
            time.sleep(0.5)
        last, took = scrape(api), time.monotonic() - began
        cpu += cpu_seconds(family(worker))

    moves, shortened, fallbacks = (
        last.get((name,), 0) - first.get((name,), 0)
        for name in ("worker_moves_total", "searches_shortened_total", "search_fallbacks_total")
    )
    strong = moves * 2 / 3
    yield Row(
        f"{games} games of strong bots on one worker",
        f"{strong / took:.0f} strong moves a second on {cpu / took:.2f} of a core,"
        f" {shortened / strong:.0%} searched less and"
        f" {fallbacks / strong:.0%} by medium; the lag reads {median(lags):.2f} s",
        "",
        "at most 1% by medium",
        fallbacks <= strong / 100,
    )
    answered = sum(ok for ok, _ in hints)
    yield Row(
        "Hints meanwhile",
        f"{answered} of {len(hints)} answered, {median(ms for _, ms in hints):,.0f} ms at p50",
        "",
        "all answered",
        answered == len(hints),
    )


def hint(table):
    """Whether one came, and in how many milliseconds. A move follows, so that none is kept."""
    move = table.next_move()
    response = table.api.get(f"{table.path}/hint", table.token(move[0]))
    assert table.send(*move).ok
    return response.ok, 1000 * response.elapsed.total_seconds()


def main():
    """What a shortened search is worth, as the arena measures it."""
    from service.bots.strong import search  # loads numba, which the other measures do without

    for style, deals in zip(search.EFFORTS[1:], (100, 200), strict=True):
        players = partial(search.best_move, style=style), partial(bots.choose, "medium")
        play = partial(duplicate_deal, *players, PRESETS["turkish"], False)
        points = [fmean(play(f"358:{number}")) for number in range(deals)]
        error = 1.96 * stdev(points) / deals**0.5
        print(f"{style.playouts} playouts, {deals} deals: {fmean(points):+.2f} ± {error:.2f}")


if __name__ == "__main__":
    main()
