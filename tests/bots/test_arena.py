"""`three58 arena`."""

import pytest
from click.testing import CliRunner

from service.cli.arena import arena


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


def test_the_seed_fixes_the_result_whatever_the_number_of_processes():
    match = "easy random --deals 6 --preset turkish_overtake --exchange"

    assert run(f"{match} --jobs 1").stdout == run(f"{match} --jobs 2").stdout
    assert margin(f"{match} --jobs 1") != margin(f"{match} --jobs 1 --seed 1")


@pytest.mark.parametrize("player", ["flat", "strong"])
def test_the_searching_players_beat_random_ones(player):
    assert margin(f"{player} random --deals 4 --jobs 1 --exchange") > 0.5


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


@pytest.mark.parametrize("option", ["trumps=no", "no_trump", "rotation=up"])
def test_a_bad_option_is_refused(option):
    assert run(f"easy easy --option {option}").exit_code == 2
