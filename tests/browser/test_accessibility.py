"""axe finds nothing wrong on any screen."""

import shutil
import subprocess
from itertools import islice
from pathlib import Path

import pytest

from tests.browser.scenes import steps_of_seat_0
from tests.browser.visitor import STRONG_FIRST_SEAT, before_two_gifts

pytestmark = pytest.mark.full

# A card's corners are part of its picture: "Q Q" is no label that its name should repeat.
EXCUSED = "label-content-name-mismatch: #card-"
VIOLATIONS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}"""


@pytest.fixture(scope="module")
def axe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("axe")
    shutil.copy(Path(__file__).with_name("axe") / "package.json", folder)
    options = "--no-audit", "--no-fund", "--ignore-scripts", "--prefer-offline"
    subprocess.run(["npm", "install", *options], cwd=folder, check=True, timeout=300)
    return folder / "node_modules" / "axe-core" / "axe.min.js"


def screens(site_api, visitor):
    """Stops at each screen, and names it."""
    page = visitor.page
    page.goto(site_api.url)
    page.click("#custom summary")
    page.wait_for_selector("#setup select")
    yield "home"
    page.click("#create-game")
    page.wait_for_selector("#invite-link")
    yield "waiting"
    for opener in "#open-help", "#leave":
        page.click(opener)
        page.wait_for_selector("dialog[open]")
        yield opener
        page.keyboard.press("Escape")

    visitor.page = visitor.new_tab()
    rules = {"first_dealer": "first_seat", "no_trump": True}
    table = site_api.create(rules=rules, hints=True, scripted_deals=[STRONG_FIRST_SEAT])
    for step in steps_of_seat_0(table, visitor):
        yield step
        if step == "play":
            break

    table = before_two_gifts(site_api)
    visitor.page = visitor.new_tab()
    yield from islice(steps_of_seat_0(table, visitor), 2)
    table.play(until=lambda game: game["seats"][0]["cards_held"] == 1)
    page = visitor.page = visitor.new_tab()
    yield from (step for step in steps_of_seat_0(table, visitor) if step != "play")
    page.click("#open-scores")
    page.wait_for_selector("#review table")
    yield "scores"
    page.click("#review-replay-2")
    page.click("#review-nextTrick")
    yield "replay"


def test_axe_finds_nothing(axe, site_api, visitor):
    visitor.context.add_init_script(path=axe)

    found = {name: visitor.page.evaluate(VIOLATIONS) for name in screens(site_api, visitor)}

    assert {"trump", "discard", "play", "exchange", "read score", "finished"} < found.keys()
    faults = [f"{name}: {each}" for name in found for each in found[name] if EXCUSED not in each]
    assert not faults, "\n".join(faults)
