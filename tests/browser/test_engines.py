"""A game of one deal in each of the other two browser engines, with a real pointer."""

import pytest

from tests.browser.engines import Firefox, WebKit
from tests.browser.visitor import HURRY, NEXT_STEP, STRONG_FIRST_SEAT
from tests.support.processes import eventually

pytestmark = pytest.mark.full

WATCH = """
window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
"""
# A point near the element's corner, which is the part of a card that shows, once it is still.
WHERE = """
const target = document.querySelector(arguments[0]);
if (!target) return null;
document.getAnimations().forEach((animation) => animation.finish());
target.scrollIntoView({ block: "nearest" });
const { left, top } = target.getBoundingClientRect();
const [x, y] = [Math.round(left + 12), Math.round(top + 20)];
return target.contains(document.elementFromPoint(x, y)) && { x, y };
"""
TARGETS = {"trump": "#trump-spades", "play": "#hand .legal"}


@pytest.mark.parametrize("engine", [Firefox, WebKit])
def test_a_whole_game(engine, site_api, tmp_path, running):
    body = {
        "seats": [{"kind": "open"}, {"kind": "bot"}, {"kind": "bot"}],
        "rules": {"first_dealer": "first_seat", "twelve_wins": False, "deals": 1},
        "scripted_deals": [STRONG_FIRST_SEAT],
    }
    code = site_api.post("/v1/games", body).json()["invite_code"]
    browser = running(engine(tmp_path))
    browser.open()

    def run(script, *args):
        return browser.send("ExecuteScript", script=script, args=args)

    def click(selector):
        spot = eventually(lambda: run(WHERE, selector), 45)
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        moves = [{"type": "pointerMove", "duration": 0} | spot, *press]
        browser.send("PerformActions", actions=[{"type": "pointer", "id": "m", "actions": moves}])

    def count(selector):
        return run("return document.querySelectorAll(arguments[0]).length", selector)

    browser.send("Navigate", url=f"{site_api.url}/#join={code}")
    run(HURRY + WATCH)
    eventually(lambda: count("#home-notice:not([hidden])"))  # which moves the button down
    click("#join")
    for _ in range(100):
        step = eventually(lambda: run(f"return ({NEXT_STEP})()"), 45)
        if step == "finished":
            break
        if step == "discard":
            click('#hand [aria-pressed="false"]' if count("#panel .gap") else "#confirm")
        else:
            click(TARGETS.get(step, "#continue"))

    assert step == "finished"
    click("#open-scores")
    eventually(lambda: count("#review table"))
    assert run("return window.errors") == []
