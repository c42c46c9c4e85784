"""What the manual names exists, and it names every setting and command."""

import re
import subprocess
import sys
import tomllib
from dataclasses import fields

import pytest

from tests.manual.pages import PAGES, ROOT, blocks, prose, read, section
from three58.api.contract import document
from three58.features.creation import _OPERATORS_SETTINGS
from three58.settings import Settings


def links(page):
    found = re.findall(r'\]\(([^)\s]+)\)|<img src="([^"]+)"', prose(page))
    return [link for link in map("".join, found) if "://" not in link]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = (ROOT / page).parent / path if path else ROOT / page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES)
def test_every_relative_link_resolves(page):
    assert [link for link in links(page) if not resolves(page, link)] == []


def test_the_readme_links_to_every_page():
    assert set(links("README.md")) >= set(PAGES) - {"README.md"}


def test_every_make_target_that_is_named_exists():
    named = set()
    for page in PAGES:
        for code in re.findall(r"`([^`]+)`", prose(page)) + blocks(read(page), "sh"):
            named.update(re.findall(r"^make\s+([a-z][\w-]*)", code, re.MULTILINE))

    assert named >= {"run", "test", "bench"}
    assert named <= set(re.findall(r"^([\w-]+):", read("Makefile"), re.MULTILINE))


def test_the_settings_page_names_every_setting_and_no_other():
    rows = re.findall(
        r"^\| (`[A-Z][^|]+)\|", section("docs/operations.md", "Settings"), re.MULTILINE
    )

    assert set(re.findall(r"\w+", " ".join(rows))) == {
        setting.metadata["name"] for setting in fields(Settings)
    }


def test_the_table_of_a_new_game_has_every_field_and_marks_those_that_need_an_api_key():
    table = section("docs/clients.md", "Creating a game")
    rows = re.findall(r"^\| `(\w+)` (†?)", table, re.MULTILINE)
    new_game = document()["components"]["schemas"]["NewGame"]

    assert sorted(name for name, _ in rows) == sorted(new_game["properties"])
    assert {name for name, mark in rows if mark} == set(_OPERATORS_SETTINGS)


def test_the_settings_page_names_every_command_and_no_other():
    usage = subprocess.check_output([sys.executable, "-m", "three58", "--help"], text=True)
    commands = re.findall(r"^  ([\w-]+)", usage.split("Commands:")[1], re.MULTILINE)
    rows = re.findall(r"^\| `three58 ([\w-]+)", read("docs/operations.md"), re.MULTILINE)

    assert sorted(rows) == sorted(commands)


def test_the_table_of_errors_has_every_code_under_its_status():
    status_of = tomllib.loads(read("service/three58/api/statuses.toml"))
    rows = re.findall(r"^\| (\d[\d, ]+) \| ([^|]+)\|", read("docs/errors.md"), re.MULTILINE)
    listed = {code: statuses for statuses, codes in rows for code in re.findall(r"\w+", codes)}

    assert listed.keys() == status_of.keys()
    assert all(str(status_of[code]) in statuses for code, statuses in listed.items())
