import json
import re
from itertools import product

import pytest
from click.testing import CliRunner

from tests.records.recording import honest, verdict_on
from three58.cli import three58
from three58.game.rules import Rules


@pytest.fixture
def record():
    return honest(Rules(deals=2, twelve_wins=False), seed=5)[1] | {"names": ["Ayşe", "明", "Cem"]}


@pytest.fixture
def check(tmp_path):
    def run(content, *options):
        file = tmp_path / "game.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return CliRunner().invoke(three58, ["check", str(file), *options])

    return run


def test_a_legal_record_prints_its_score_sheet_and_winner(check, record):
    verdict = verdict_on(record)

    result = check(record)

    header, first, _, total, _, proofs, closing = result.stdout.splitlines()
    row = verdict["score_sheet"][0]
    assert result.exit_code == 0
    assert header.split() == ["Deal", "Dealer", "Trump", *record["names"]]
    assert first.split()[3::2] == [str(tricks) for tricks in row["tricks"]]
    assert sum(map(int, total.split()[1:])) == 0
    assert record["names"][verdict["result"]["winners"][0]] in closing
    assert "2 of 2. This shows only that the record agrees with itself" in proofs


def test_a_misspelt_rule_is_refused_with_what_was_meant(check, record):
    record["rules"] |= {"must_overtak": True, "a/b\x1b": 1}

    result = check(record)

    assert (result.exit_code, result.stdout) == (2, "")
    assert [line.partition(".json: ")[2] for line in result.stderr.splitlines()] == [
        "/rules/must_overtak: There is no such field. Did you mean must_overtake?",
        "/rules/a~1b?: There is no such field.",
    ]


def about_proofs(result):
    """The figures of each line about decks, by the line's first words."""
    return dict(re.findall(r"^Decks (that agree|for which).*: (\d+ of \d+)", result.stdout, re.M))


@pytest.mark.parametrize(
    ("missing", "said"),
    [
        ([0, 1], {"for which": "2 of 2"}),
        ([0], {"that agree": "1 of 1", "for which": "1 of 2"}),
        ([1], {"that agree": "1 of 1", "for which": "1 of 2"}),
    ],
)
def test_a_deck_with_no_proof_is_not_said_to_disagree(check, record, missing, said):
    for deck in missing:
        del record["deals"][deck]["proof"]

    result = check(record)

    assert (result.exit_code, about_proofs(result)) == (0, said)


def test_a_proof_of_empty_strings_is_no_proof(check, record):
    record["deals"][0]["proof"] = {"commitment": "", "secret": "", "salt": ""}

    result = check(record)

    assert (result.exit_code, about_proofs(result)["for which"]) == (0, "1 of 2")


def test_any_of_the_proofs_may_be_missing_where_decks_were_passed(check):
    record = honest(Rules(deals=2, twelve_wins=False, passes=2), seed=50)[1]
    assert [bool(deal.get("passed")) for deal in record["deals"]] == [True, False, True, False]

    for kept in product([True, False], repeat=4):
        decks = zip(record["deals"], kept, strict=True)
        deals = [deal if keep else deal | {"proof": None} for deal, keep in decks]
        result = check(record | {"deals": deals})

        assert result.exit_code == 0
        assert about_proofs(result).get("that agree", "0 of 0") == f"{sum(kept)} of {sum(kept)}"


def test_only_a_proof_that_was_checked_and_failed_counts_against_the_record(check, record):
    first, second = record["deals"]
    second["proof"]["secret"] = first["proof"]["secret"]
    assert about_proofs(check(record)) == {"that agree": "1 of 2"}

    first["plays"][1] = first["plays"][0]
    assert about_proofs(check(record)) == {"that agree": "1 of 1"}


def test_a_fault_exits_with_1_and_is_named_in_either_language(check, record):
    record["deals"][1]["plays"][1] = record["deals"][1]["plays"][0]

    assert "Illegal. Deal 2, Ayşe: The jack of clubs is not in the hand." in check(record).stdout
    assert "2. parti, Ayşe: Sinek valesi elde yok." in check(record, "--language", "tr").stdout
    result = check(record, "--json")
    assert result.exit_code == 1
    assert result.stdout == json.dumps(verdict_on(record), indent=2) + "\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_files_as_people_save_them_read_the_same(check, record, encoding):
    text = json.dumps(record, indent=2, ensure_ascii=False).replace("\n", "\r\n")

    result = check(text.encode(encoding))

    assert (result.exit_code, result.stdout) == (0, check(record).stdout)


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b'{\n "format": "3-5-8/1",\n "deals": [,]}', "line 3"),
        (b"", "nothing here"),
        ("\r\n".encode("utf-16"), "nothing here"),
        ({"format": "3-5-8/1", "deals": [], "rule": {}}, "/rule: There is no such field. Did"),
        (b'{"names": ["Ay\xfee"]}', "not UTF-8"),
        ({"format": "3-5-8/2", "deals": []}, "/format: This must be one of: 3-5-8/1"),
        ({"format": "3-5-8/1", "deals": [{"kitty": ["10H"]}]}, "/deals/0/kitty/0"),
        ({"format": "3-5-8/1", "deals": [], "rules": {"preset": "Turkish"}}, "mean turkish?"),
    ],
)
def test_a_broken_file_exits_with_2_and_names_the_place(check, content, named):
    result = check(content)

    assert (result.exit_code, result.stdout) == (2, "")
    assert named in result.stderr


def test_a_missing_file_exits_with_2(tmp_path):
    assert CliRunner().invoke(three58, ["check", str(tmp_path / "none.json")]).exit_code == 2
