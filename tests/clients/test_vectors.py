"""`three58 vectors`, and the JavaScript port that they pass only while it is right."""

import json
import subprocess
from functools import cache

import pytest
from click.testing import CliRunner

from service.cli import three58
from service.cli.vectors import KINDS
from service.game.rules import PRESETS
from tests.clients.building import ROOT, program

PORT = (ROOT / "docs/examples/rules.mjs").read_text()

# The preset and the kind of vector that must catch it, the port's text, and the mistake.
MISTAKES = {
    "follow suit, looser: may always trump": (
        "turkish",
        "legal_cards",
        "cards = following",
        "cards = sorted([...new Set([...following, ...trumps])])",
    ),
    "follow suit, stricter: binds the leader": (
        "turkish",
        "legal_cards",
        "return hand;",
        "return ofSuit(hand, hand[0][0]);",
    ),
    "trump, looser: need not undertrump": (
        "turkish",
        "legal_cards",
        "&& trumps.length",
        "&& trumps.some((c) => bestCard([...trick, c], trump) === c)",
    ),
    "trump, stricter: always in force": (
        "sergeant_major",
        "legal_cards",
        "rules.must_trump &&",
        "",
    ),
    "overtake, looser: need not overtrump": (
        "turkish_batak",
        "legal_cards",
        "!rules.must_overtake",
        "!following.length",
    ),
    "overtake, stricter: always in force": (
        "turkish",
        "legal_cards",
        "!rules.must_overtake",
        "false",
    ),
    "overtake, stricter: limits the suit": (
        "turkish_no_trump",
        "legal_cards",
        "!ofSuit(cards, card[0]).some",
        "!cards.some",
    ),
    "overtake, stricter: in a trumped trick": (
        "turkish_overtake",
        "legal_cards",
        "card], trump)",
        "card], following.length ? null : trump)",
    ),
    "overtake, looser: not at no trump": (
        "turkish_no_trump",
        "legal_cards",
        "!rules.must_overtake",
        "!trump",
    ),
    "gifts, looser: an amnesty for all": ("turkish", "gifts_due", "rules.amnesty &&", ""),
    "gifts, stricter: only one amnesty": (
        "turkish_overtake",
        "gifts_due",
        "deal % 3 === 1",
        "deal === 4",
    ),
    "gifts in the wrong order": ("nine_five_two", "gifts_due", "? next : last", "? last : next"),
    "return, looser: keeps the gift out": ("turkish", "returned", "[...hand, ...gift]", "hand"),
    "return, stricter: a card more": (
        "turkish",
        "returned",
        ".length < ofSuit",
        ".length <= ofSuit",
    ),
    "show, looser: only above every return": (
        "turkish",
        "shown",
        "rank(card) > rank(back)",
        "ofSuit(returned, back[0]).every((c) => rank(card) > rank(c))",
    ),
    "show, stricter: in any suit": ("turkish", "shown", "ofSuit(returned, card[0])", "returned"),
    "a spade is trump at no trump": (
        "turkish_no_trump",
        "legal_cards",
        "suit?.[0]",
        '(suit ?? "s")[0]',
    ),
    "the two is never in the kitty": (
        "turkish_batak",
        "first_dealer",
        "includes(lowest)",
        'includes("C2")',
    ),
    "twelve is not enough": ("turkish", "score", ">= 12", "> 12"),
    "the total must be passed": ("nine_five_two", "score", ">= rules.points", "> rules.points"),
    "a win is not shared": (
        "nine_five_two",
        "score",
        "highest(totals)",
        "highest(totals).slice(0, 1)",
    ),
}


def command(*arguments):
    return CliRunner().invoke(three58, ["vectors", *arguments])


@cache
def vectors(preset, **options):
    done = command("--rules", json.dumps({"preset": preset, **options}))
    assert done.exit_code == 0, done.output
    return done.stdout


def run_port(source, lines):
    node = program("node"), "--input-type=module", "-e", source
    return subprocess.run(node, input=lines, capture_output=True, text=True, timeout=60)


def test_the_seed_fixes_the_vectors():
    first, again, other = (command("--per-case=1", f"--seed={seed}").stdout for seed in (1, 1, 2))

    assert first == again != other
    assert {json.loads(line)["kind"] for line in first.splitlines()} == set(KINDS)


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ('{"preset": "bridge"}', "turkish_batak"),
        ('{"no_trumps": true}', "no_trumps"),
        ('{"rotation": "up"}', "right"),
        ('{"points_to_win": 100}', "99"),
        ("turkish", "JSON"),
    ],
)
def test_a_wrong_option_is_explained(rules, named):
    done = command("--rules", rules)

    assert (done.exit_code, done.stdout) == (2, "")
    assert named in done.stderr


@pytest.mark.full
@pytest.mark.parametrize(
    ("preset", "options"),
    [
        *((preset, {}) for preset in PRESETS),
        ("turkish", {"no_trump": True, "points_to_win": 99, "first_dealer": "first_seat"}),
        ("nine_five_two", {"rotation": "right", "twelve_wins": True, "points_to_win": 1}),
    ],
)
def test_the_port_passes(preset, options):
    lines = vectors(preset, **options)

    done = run_port(PORT, lines)

    assert (done.stdout, done.stderr) == (f"{len(lines.splitlines())} vectors passed\n", "")


@pytest.mark.full
@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_port_with_one_mistake_fails(mistake):
    preset, kind, right, wrong = MISTAKES[mistake]
    assert right in PORT

    done = run_port(PORT.replace(right, wrong, 1), vectors(preset))

    assert done.returncode == 1
    assert done.stderr.startswith(f"Wrong {kind}:")
