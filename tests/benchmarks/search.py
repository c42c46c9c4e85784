"""CPU time of the strong player's searches, in games that it plays against itself."""

import statistics
import time
from random import Random

from tests.game.playing import random_game, random_secret
from three58.bots import strong
from three58.game.decide import decide
from three58.game.evolve import replay
from three58.game.rules import PRESETS
from three58.table.views import knowledge

DEALS_PER_PRESET = 4
GAMES_FOR_RETURNS = 4
PHASES = ("exchange", "return", "trump", "discard", "play")


def timed(known, rng):
    began = time.process_time()
    move = strong.advise(known, rng).move
    return move, 1000 * (time.process_time() - began)


def measure(rules, seed, times):
    """Every turn is searched, as for a hint."""
    rng = Random(seed)
    game = next(random_game(rules, seed)).after
    while not game.result and game.deal.number <= DEALS_PER_PRESET:
        known = knowledge(game, game.turn)
        move, milliseconds = timed(known, rng)
        times[known.phase].append(milliseconds)
        game = replay(game, decide(game, game.turn, move, random_secret(rng)))


def returns(seed):
    """Strong's few deals may have no chosen return, so these come from a game of random moves."""
    for step in random_game(PRESETS["polish"], seed):
        if step.after.phase == "return":
            yield timed(knowledge(step.after, step.after.turn), Random(seed))[1]


def main():
    began = time.process_time()
    strong.warm_up()
    print(f"Warming up took {time.process_time() - began:.1f} s.\n")
    times = {name: [] for name in PHASES}
    for seed, rules in enumerate(PRESETS.values()):
        measure(rules, seed, times)
    for seed in range(GAMES_FOR_RETURNS):
        times["return"] += returns(seed)
    print("| Search | Count | p50 | p95 | Most |\n| --- | --- | --- | --- | --- |")
    for name, each in times.items():
        p95 = statistics.quantiles(each, n=20, method="inclusive")[-1]
        figures = " | ".join(f"{ms:.0f} ms" for ms in (statistics.median(each), p95, max(each)))
        print(f"| {name} | {len(each)} | {figures} |")


if __name__ == "__main__":
    main()
