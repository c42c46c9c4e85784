"""The strong player: it samples the deals that fit what a seat knows, and plays each move out.

Importing this loads numba. The work is a fixed amount, never a time, so the same knowledge and
seed give the same answer. Any number of threads may search at once.
"""

from random import Random

from three58.bots.strong import search
from three58.bots.strong.search import Advice, Outlook
from three58.game.cards import DECK, HAND_SIZE, Cards
from three58.game.commands import Move
from three58.game.contracts import allowed_contracts
from three58.game.knowledge import Knowledge
from three58.game.rules import Rules

__all__ = ["Advice", "Outlook", "advise", "choose", "warm_up"]


def advise(known: Knowledge, rng: Random, also: Move | None = None) -> Advice:
    """The best move, and an outlook for each that was tried. A tie goes to the natural card.

    Every legal card and contract is tried, and so is `also`, which never changes the best move.
    """
    return search.advice(known, rng, search.STRONG, also)


def choose(known: Knowledge, rng: Random) -> Move:
    """The move that scores best, with no search where there is no real choice."""
    return search.best_move(known, rng, search.STRONG)


def warm_up() -> None:
    """Compile the search, or load it from disk. Every phase runs the same machine code."""
    advise(naming(DECK[::3][:HAND_SIZE], Rules()), Random(0))


def naming(hand: Cards, rules: Rules) -> Knowledge:
    """What the first dealer of a game knows when it is to name the contract."""
    return Knowledge(
        seat=0,
        rules=rules,
        phase="trump",
        deal=1,
        dealer=0,
        contract=None,
        scores=(0, 0, 0),
        tricks=(0, 0, 0),
        hand=hand,
        legal_cards=(),
        gifts_due=(),
        schedule=(),
        exchanges=(),
        kitty=(),
        discards=(),
        shown=(),
        plays=(),
        trick=(),
        legal_contracts=allowed_contracts(rules),
    )
