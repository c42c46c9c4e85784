"""How far advice can be trusted: `python -m tests.benchmarks.advice [DEALS] [SEED]`.

In each deal, strong and a player who always plays the first legal card sit with `medium`. Each
mistake is searched again, on ten times as many layouts, and is confirmed if that search calls it
one too. A free choice is one between moves that are not all equivalent.
"""

import sys
import time
from collections import Counter
from itertools import count, islice
from random import Random

from tests.game.playing import random_secret
from three58.bots import medium, strong
from three58.bots.search_pool import SearchPool
from three58.bots.strong import search
from three58.bots.strong.candidates import candidates
from three58.features.advice.analysis import judge
from three58.features.advice.decisions import decisions
from three58.features.advice.hints import hint
from three58.features.advice.losses import SECOND_SEARCH, loss_of
from three58.game.cards import KITTY_SIZE
from three58.game.commands import Discard, Gift, Give, NameContract, PlayCard, ReturnCards
from three58.game.decide import decide
from three58.game.evolve import replay
from three58.game.rules import PRESETS, SEATS
from three58.game.setup import Player, Setup
from three58.game.state import Game
from three58.table.seating import create
from three58.table.views import knowledge

PRESET_NAMES = ("turkish", "polish", "bulgarian")
PLAYERS = ("strong", "first legal", "medium")


def first_legal(known):
    cards = iter(known.legal_cards)
    match known.phase:
        case "exchange":
            return Give(tuple(Gift(to, tuple(islice(cards, n))) for _, to, n in known.gifts_due))
        case "return":
            return ReturnCards(known.legal_cards[: known.return_due])
        case "trump":
            return NameContract(known.legal_contracts[0])
        case "discard":
            return Discard(known.legal_cards[:KITTY_SIZE])
    return PlayCard(next(cards))


def deals_of(rules, seed):
    """Yield each deal's decisions and who sat where, for one game after another."""
    for number in count():
        rng = Random(f"{seed}:{number}")
        seated = rng.sample(PLAYERS, len(PLAYERS))
        choosers = {"first legal": first_legal, "medium": medium.choose}
        choosers["strong"] = lambda known, rng=rng: strong.choose(known, rng)
        players = [Player(entropy=f"seat{seat}") for seat in SEATS]
        history = create(Setup(rules), players, random_secret(rng), random_secret(rng))
        game = replay(Game(), history)
        while not game.result:
            deal, move = game.deal.number, choosers[seated[game.turn]](knowledge(game, game.turn))
            events = decide(game, game.turn, move, random_secret(rng))
            history, game = [*history, *events], replay(game, events)
            if len(game.score_sheet) == deal:
                yield decisions(history, deal), seated


def measure(searches, made, seated, tally):
    for known, move, *_ in made:
        began = time.process_time()
        verdict, best, loss, reason = judge(searches, known, move)
        tally["seconds"] += time.process_time() - began
        if len({*candidates(known).values()}) == 1:
            continue
        player, has_fact = seated[known.seat], hint(searches, known)["why"].code != "search"
        tally.update({player: 1, "hints": 1, "hints with a fact": has_fact})
        tally["may turn the game"] += loss.chance > 0
        if verdict == "mistake":
            longer = search.compare(known, best, move, Random(0), 10 * SECOND_SEARCH)
            tally.update({f"{player} mistakes": 1, "mistakes": 1})
            tally["confirmed"] += loss_of(longer).is_real
            tally["mistakes with a fact"] += reason.code != "search"


SHARES = {
    "Strong's free choices that are called mistakes": ("strong mistakes", "strong"),
    "Those of `medium`": ("medium mistakes", "medium"),
    "Those of the first legal move": ("first legal mistakes", "first legal"),
    "Mistakes that the longer search confirms": ("confirmed", "mistakes"),
    "Free choices that change the chance of the game": ("may turn the game", "hints"),
    "Hints for a free choice with a reason other than `search`": ("hints with a fact", "hints"),
    "Mistakes with a reason other than `search`": ("mistakes with a fact", "mistakes"),
}


def main(deals=300, seed=358):
    searches = SearchPool(threads=1)
    searches.start()
    searches.ready.wait()
    tallies = {name: Counter() for name in PRESET_NAMES}
    for name, tally in tallies.items():
        for deal in islice(deals_of(PRESETS[name], f"{seed}:{name}"), deals // len(tallies)):
            measure(searches, *deal, tally)
    total = sum(tallies.values(), Counter())
    print("| |", " | ".join(f"`{name}`" for name in tallies), "| All |\n" + "| --- " * 5 + "|")
    for label, (part, whole) in SHARES.items():
        shares = [f"{each[part] / max(1, each[whole]):.1%}" for each in (*tallies.values(), total)]
        print(f"| {label} | {' | '.join(shares)} of {total[whole]:,} |")
    print(f"\nJudging a deal takes {1000 * total['seconds'] / deals:.0f} ms of CPU on average.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
