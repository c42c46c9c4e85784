"""The bots, each of which chooses a move from what its seat knows."""

from random import Random

from three58.bots import beginner, easy, medium
from three58.game.commands import Move
from three58.game.knowledge import Knowledge


def choose(level: str, known: Knowledge, rng: Random) -> Move:
    """Any other level plays as `medium`, so that no stored level can stall a game."""
    if level == "beginner":
        return beginner.choose(known, rng)
    return easy.choose(known, rng) if level == "easy" else medium.choose(known)
