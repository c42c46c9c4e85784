"""The strong player, through the three functions that the service calls."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random
from statistics import fmean, stdev

import pytest

from tests.game.playing import all_rules, random_game
from tests.game.test_redeal import GAMES, moments, redeal
from three58.bots import strong
from three58.bots.positions import Position, examine
from three58.bots.strong import search
from three58.game.commands import Discard, Give, NameContract, PlayCard, ReturnCards
from three58.game.contracts import CONTRACTS
from three58.game.decide import decide
from three58.game.evolve import replay
from three58.game.rules import PRESETS, Rules
from three58.game.state import Game
from three58.game.tricks import Play
from three58.table.views import knowledge

HASTY = search.STRONG._replace(playouts=400, most_layouts=10)


def cards(text):
    return tuple(text.split())


def positions(rules, seed):
    return [step.after for step in random_game(rules, seed) if not step.after.result]


def test_it_moves_legally_in_every_phase_under_every_combination_of_options():
    reached = set()
    for seed, rules in enumerate(all_rules(deals=3)):
        for game in positions(rules, seed):
            if game.phase != "play" or (game.version + seed) % 19 == 0:
                move = search.best_move(knowledge(game, game.turn), Random(seed), HASTY)
                decide(game, game.turn, move, "00" * 32)
                reached.add(game.phase)

    assert reached == {"exchange", "return", "trump", "discard", "play"}


def test_advice_values_every_legal_card_or_contract_and_agrees_with_the_choice():
    strong.warm_up()
    for game in positions(replace(PRESETS["polish"], deals=2, passes=1), seed=2):
        known = knowledge(game, game.turn)
        move, options, gaps = strong.advise(known, Random(1))
        taken, to_come = known.tricks[known.seat], 16 - sum(known.tricks)

        if (chosen := strong.choose(known, Random(1))) in gaps:
            assert known.phase == "play"
            assert options[chosen].points == pytest.approx(options[move].points, abs=0.2)
        assert {*map(NameContract, known.legal_contracts)} <= {*options}
        assert known.phase != "play" or [*options] == [*map(PlayCard, known.legal_cards)]
        assert all(taken <= tricks <= taken + to_come for tricks, _ in options.values())


def test_the_move_that_was_made_is_valued_too_and_changes_no_choice():
    reached = set()
    for seed, rules in enumerate(all_rules(deals=3)[::3]):
        for before, seat, made, _, _ in random_game(rules, seed):
            if made and not isinstance(made, PlayCard):
                known = knowledge(before, seat)
                move, options, _ = search.advice(known, Random(0), HASTY, made)
                reached.add(type(made))

                assert made in options
                assert move == search.advice(known, Random(0), HASTY).move

    assert reached == {Give, ReturnCards, NameContract, Discard}


def test_touching_cards_have_one_outlook():
    hand = cards("C2 C3 C4 CK D5 D6 DQ H2 H9 HA S3 S7 S9 SJ SK SA")
    known = strong.naming(hand, Rules())._replace(phase="discard", contract=CONTRACTS["spades"])
    made = Discard(cards("C4 D6 H2 H9"))
    options = strong.advise(known, Random(0), made).options

    assert options[made] == options[Discard(cards("C2 D5 H2 H9"))]

    plays = tuple(map(Play, (1, 2, 0), cards("S4 S8 SA")))
    hand = cards("C2 C3 C4 CK D5 D6 DQ H2 H9 HA S3 S7 S9 SJ SK")
    known = known._replace(phase="play", hand=hand, legal_cards=hand, plays=plays)
    known = known._replace(tricks=(1, 0, 0), discards=cards("H3 H4 H5 ST"))
    options = strong.advise(known, Random(0), PlayCard("SJ")).options

    assert options[PlayCard("S7")] == options[PlayCard("S9")] == options[PlayCard("SJ")]
    assert options[PlayCard("SJ")] != options[PlayCard("SK")]


def last_to_play(hand, trick, contract):
    rules = Rules(misere=True)
    return examine(Position("play", 0, 0, cards(hand), rules, contract, plays=cards(trick)))[1]


@pytest.mark.parametrize(("contract", "natural"), [("misere", "H8"), ("spades", "H2")])
def test_of_cards_that_cannot_be_told_apart_it_advises_the_natural_one(contract, natural):
    known = last_to_play("C3 C7 CJ CK D4 D6 D9 DQ H2 H4 H5 H8 S3 S6 ST SK", "HA H9", contract)

    assert {strong.advise(known, Random(seed)).move.card for seed in range(12)} == {natural}


def test_a_comparisons_error_is_about_as_large_as_its_real_spread():
    known = last_to_play("C3 C7 CJ CK D4 D6 D9 DQ H2 H4 H5 HK S3 S6 ST SK", "HQ H9", "spades")
    moves = PlayCard("HK"), PlayCard("H2")

    gaps = [search.compare(known, *moves, Random(seed), 200).points for seed in range(40)]

    means, errors = zip(*gaps, strict=True)
    assert fmean(means) > 0.2
    assert fmean(errors) == pytest.approx(stdev(means), rel=0.35)


@pytest.mark.parametrize(("rules", "seed"), GAMES)
def test_redealing_the_hidden_cards_changes_no_advice(rules, seed):
    rng = Random(seed)
    for game, events in moments(rules, seed):
        if (seat := game.turn) is not None:
            twin = replay(Game(), redeal(game, events, seat, rng)[0])
            advice = strong.advise(knowledge(game, seat), Random(seed))

            assert twin != game
            assert advice == strong.advise(knowledge(twin, seat), Random(seed))


def test_threads_do_not_disturb_each_others_answers():
    def advise(game):
        return strong.advise(knowledge(game, game.turn), Random(0))

    games = positions(Rules(deals=1), seed=5)[:16]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(advise, games)) == list(map(advise, games))


def test_the_other_levels_and_the_command_line_do_not_load_numba():
    code = "import sys, three58.bots, three58.cli; sys.exit('numba' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
