"""`three58 arena`."""

from dataclasses import replace

import pytest
from click.testing import CliRunner

from tests.game.playing import all_rules
from three58 import bots
from three58.bots import medium
from three58.cli.arena import arena, duplicate_deal
from three58.game.commands import NameContract
from three58.game.rules import PRESETS


def run(arguments):
    return CliRunner().invoke(arena, arguments.split())


def margin(arguments):
    result = run(arguments)
    assert result.exit_code == 0, result.output
    return float(result.stdout.splitlines()[1].split()[0])


@pytest.mark.parametrize("exchange", ["", "--exchange"])
def test_duplicate_deals_cancel_the_luck_of_the_cards(exchange):
    lines = run(f"medium medium --deals 4 --jobs 1 {exchange}").stdout.splitlines()

    assert lines[1].lstrip("+-") == "0.000 ± 0.000 (95%) tricks a deal above target"
    assert [line.split()[-1] for line in lines[2:]] == ["8", "5", "3"]


@pytest.mark.full
def test_the_seed_fixes_the_result_whatever_the_number_of_processes():
    match = "easy random --deals 6 --preset turkish_overtake --exchange"

    assert run(f"{match} --jobs 1").stdout == run(f"{match} --jobs 2").stdout
    assert margin(f"{match} --jobs 1") != margin(f"{match} --jobs 1 --seed 1")


@pytest.mark.full
@pytest.mark.parametrize("player", ["flat", "strong", "hints"])
def test_the_searching_players_beat_random_ones(player):
    assert margin(f"{player} random --deals 4 --jobs 1 --exchange") > 0.5


def test_a_naive_player_beats_the_beginner():
    assert margin("naive beginner --deals 40 --jobs 1") > 0.4


@pytest.mark.parametrize("arguments", ["best easy", "easy easy --deals 1", "easy easy --jobs 0"])
def test_bad_arguments_are_refused(arguments):
    assert run(arguments).exit_code == 2


def test_options_change_the_preset():
    match = "medium easy --deals 4 --jobs 1 --exchange"
    changed = run(f"{match} --option first_lead=dealer --option must_overtake=true").stdout
    batak = run(f"{match} --preset turkish_batak").stdout

    assert changed.splitlines()[1:] == batak.splitlines()[1:] != run(match).stdout.splitlines()[1:]


def test_the_targets_are_the_presets():
    lines = run("easy random --deals 2 --jobs 1 --preset nine_five_two").stdout.splitlines()

    assert [line.split()[-1] for line in lines[2:]] == ["9", "5", "2"]


@pytest.mark.parametrize("option", ["trumps=no", "no_trump", "rotation=up", "deals=0", "passes=-1"])
def test_a_bad_option_is_refused(option):
    assert run(f"easy easy --option {option}").exit_code == 2


@pytest.mark.parametrize("mix", ["choose_on=first_six", "trump_return=chosen"])
def test_a_mix_that_is_not_a_game_is_told_why(mix):
    result = run(f"easy easy --option {mix}")

    assert result.exit_code == 2
    assert "needs exchange_time: after_contract" in result.output


def test_whole_games_are_played_in_duplicate_where_each_contract_is_named_once():
    match = "medium medium --preset polish --option deals=6 --option passes=1 --deals 13 --jobs 1"
    lines = run(match).stdout.splitlines()

    assert "3 duplicate games of 6 deals" in lines[0]
    assert lines[1].lstrip("+-") == "0.000 ± 0.000 (95%) points a deal"


def turns_with_passes(rules, seed):
    seen = []

    def choose(known, _rng):
        seen.append(known)
        return NameContract("pass") if "pass" in known.legal_contracts else medium.choose(known)

    duplicate_deal(choose, choose, rules, True, seed)
    return seen


def test_every_rotation_of_a_game_has_the_same_decks_whatever_was_played():
    sixes = []

    def watched(level):
        def choose(known, rng):
            if known.phase == "trump":
                sixes.append(known.hand)
            return bots.choose(level, known, rng)

        return choose

    duplicate_deal(
        watched("easy"), watched("medium"), replace(PRESETS["polish"], deals=4), False, ""
    )

    assert sixes == sixes[:4] * 3
    assert [len(hand) for hand in {*sixes}] == [6] * 4


def test_a_pass_brings_a_deck_of_the_seeds_own_and_the_debts_stand():
    games = [turns_with_passes(PRESETS["bulgarian"], seed) for seed in "ab"]
    calls = [[known for known in seen if known.phase == "trump"][:2] for seen in games]

    assert len({known.hand for pair in calls for known in pair}) == 4
    assert all(first.schedule == second.schedule != () for first, second in calls)


@pytest.mark.parametrize(("player", "at_least"), [("medium", 1.5), ("easy", 0.5)])
def test_the_simple_levels_beat_random_players_in_misere(player, at_least):
    assert margin(f"{player} random --contract misere --deals 12 --jobs 1") > at_least


def test_misere_alone_has_its_own_targets():
    lines = run("easy random --contract misere --preset polish --deals 2 --jobs 1").stdout

    assert [line.split()[-1] for line in lines.splitlines()[2:]] == ["3", "5", "8"]


def test_a_random_player_is_legal_under_every_option():
    for seed, rules in enumerate(all_rules(deals=2)[::4]):
        options = " ".join(f"--option {name}={value}" for name, value in vars(rules).items())
        result = run(f"random random --deals 2 --seed {seed} --exchange --jobs 1 {options}".lower())

        assert result.exit_code == 0, result.output
