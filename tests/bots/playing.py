"""Seeded games between bots. The level `random` picks uniformly among the legal moves."""

from random import Random

from tests.game.playing import random_move, random_secret
from three58 import bots
from three58.game.decide import decide
from three58.game.evolve import replay
from three58.game.rules import SEATS
from three58.game.setup import Player, Setup
from three58.game.state import Game
from three58.table.seating import create
from three58.table.views import knowledge

LEVELS = ("beginner", "easy", "medium")


def bot_game(rules, levels, seed):
    """Each state of a game, with the events that led to it from the one before.

    The cards depend on the seed alone, whoever plays them. An illegal move raises a Refusal.
    """
    shuffles, choices = Random(seed), Random(f"choices {seed}")
    players = [Player(entropy=f"seat{seat}") for seat in SEATS]
    events = create(Setup(rules), players, random_secret(shuffles), random_secret(shuffles))
    secrets = [random_secret(shuffles) for _ in range(rules.deals)]
    game = replay(Game(), events)
    yield game, events
    while not game.result:
        seat = game.turn
        if levels[seat] == "random":
            _, move = random_move(game, choices)
        else:
            move = bots.choose(levels[seat], knowledge(game, seat), choices)
        events = decide(game, seat, move, secrets[game.deal.number - 1])
        game = replay(game, events)
        yield game, events


def margin(level, opponents, rules, seeds):
    """Tricks a deal above target, with the same cards played from each of the three seats."""
    points = deals = 0
    for seed in seeds:
        for seat in SEATS:
            levels = [level if each == seat else opponents for each in SEATS]
            *_, (game, _) = bot_game(rules, levels, seed)
            points += game.scores[seat]
            deals += len(game.score_sheet)
    return points / deals
