"""Bots in whole seeded games."""

import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from tests.bots.playing import LEVELS, margin
from tests.game.playing import all_rules, random_game
from tests.game.test_redeal import GAMES, moments, redeal
from three58 import bots
from three58.game.decide import decide
from three58.game.evolve import replay
from three58.game.rules import PRESETS, Rules
from three58.game.state import Game
from three58.table.views import knowledge


def test_the_levels_that_do_not_search_move_legally_under_every_combination_of_options():
    """Random players lead the game, since they reach what bots avoid, such as a return."""
    reached, rng = set(), Random(0)
    for seed, rules in enumerate([*all_rules(deals=2), PRESETS["polish"]]):
        for game, seat, *_ in list(random_game(rules, seed))[1:]:
            for level in LEVELS:
                assert decide(game, seat, bots.choose(level, knowledge(game, seat), rng), "00")
                reached.add((level, game.phase))

    phases = ("exchange", "return", "trump", "discard", "play")
    assert reached == {(level, phase) for level in LEVELS for phase in phases}


@pytest.mark.parametrize(("rules", "seed"), GAMES)
def test_redealing_the_hidden_cards_changes_neither_knowledge_nor_a_move(rules, seed):
    rng = Random(seed)
    for game, events in moments(rules, seed):
        for seat in range(3):
            twin = replay(Game(), redeal(game, events, seat, rng)[0])
            known, twin_known = knowledge(game, seat), knowledge(twin, seat)

            assert twin != game
            assert known == twin_known
            for level in LEVELS if seat == game.turn else ():
                move = bots.choose(level, known, Random(seed))
                assert move == bots.choose(level, twin_known, Random(seed))


MEDIUMS_GAMES = """
from dataclasses import replace
from three58.game.rules import PRESETS
from tests.bots.playing import bot_game

for rules in PRESETS.values():
    for _, events in bot_game(replace(rules, deals=3), ["medium"] * 3, seed=3):
        print(events)
"""


def test_medium_plays_the_same_in_every_process():
    """Each process has its own global generator, and its own order for a set of cards."""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", MEDIUMS_GAMES],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": seed},
            text=True,
        ).splitlines()
        for seed in ("1", "2")
    )

    assert all(any(kind in line for line in first) for kind in ("CardsExchanged", "CardPlayed"))
    assert first == second


@pytest.mark.parametrize(
    ("level", "opponents", "at_least"),
    [
        ("medium", "random", 1.0),
        ("medium", "easy", 0.3),
        ("easy", "beginner", 0.5),
        ("easy", "random", 0.3),
    ],
)
def test_the_levels_rank_in_order(level, opponents, at_least):
    assert margin(level, opponents, Rules(deals=3), seeds=range(6)) >= at_least
