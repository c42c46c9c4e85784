"""With a clock running, the web table still shows each thing for long enough to read it."""

import re

import pytest

from tests.api.positions import DEAL, OPENING
from tests.browser.scenes import cards_held
from tests.browser.visitor import PHONE, Visitor

pytestmark = pytest.mark.full

TWO_DEALS = {"scripted_deals": [DEAL, DEAL], "rules": {"twelve_wins": False, "exchange": "none"}}
COVERED_CONTROLS = """() => {
  const strip = document.getElementById("toast").getBoundingClientRect();
  const layer = document.querySelector("dialog[open]") ?? document;
  return [...layer.querySelectorAll("button")].filter((control) => {
    const { top, bottom } = control.getBoundingClientRect();
    return top < strip.bottom && strip.top < bottom;
  }).map(({ id }) => id);
}"""


def test_each_notice_can_be_read_and_covers_no_control(sandbox, browser, running):
    phone = running(Visitor(browser, **PHONE))
    page, rules = phone.page, {"preset": "bulgarian", "passes": 0}
    table = sandbox.create(rules=rules, scripted_deals=[DEAL], turn_seconds=60)
    phone.resume(table, 0)
    assert re.fullmatch(r"[01]:\d\d", page.inner_text("#seat-you #clock"))
    phone.time_texts("#toast p")

    sandbox.advance(61)
    page.wait_for_selector("#confirm")

    assert page.evaluate(COVERED_CONTROLS) == []
    page.tap("#open-help")
    table.send(1, "leave")
    page.wait_for_selector("#sheet #toast p")
    assert page.evaluate(COVERED_CONTROLS) == []
    page.locator("#sheet li").last.scroll_into_view_if_needed()
    assert page.locator("#toast").bounding_box()["y"] >= 0
    page.keyboard.press("Escape")
    page.tap("#open-help")
    assert page.locator("#sheet .close").bounding_box()["y"] >= 0
    for words in "You ran out of time", "Cards changed hands", "left the table":
        assert phone.time_shown(words) > 3500

    page.keyboard.press("Escape")
    sandbox.advance(61)
    page.wait_for_selector("[data-phase=play]")
    page.tap("#open-recap")
    assert page.locator("#sheet figure:has-text('A bot put away') .card").count() == 4


def test_with_no_break_the_first_to_move_sees_the_last_trick_and_the_result(
    site_api, browser, running
):
    phone = running(Visitor(browser, hurried=False, **PHONE))
    table = site_api.create(turn_seconds=180, **TWO_DEALS)
    table.play(until=lambda game: cards_held(game) == 1)
    phone.resume(table, 1)
    phone.time_texts("#trick .winner, #panel h2")
    phone.page.tap("#open-help")

    assert table.play(until=lambda game: game["deal"] == 2)["turn"] == 1

    phone.page.wait_for_selector("#trump-spades")  # with no tap, since the clock is running
    assert phone.time_shown("") > 1000  # the card that won the last trick
    assert phone.time_shown("Deal 1 is over") > 3000
    assert phone.page.locator("dialog[open]").count() == 0
    phone.page.reload()
    assert phone.next_step() == "trump"
    assert phone.errors == []


def test_a_card_that_was_taken_back_is_not_among_the_bots_moves(sandbox, visitor):
    page, table = visitor.page, sandbox.create(scripted_deals=[DEAL], turn_seconds=60, offers=True)
    for move in OPENING:
        table.send(*move)
    sandbox.advance(61)
    table.wait_for(lambda game: game["trick"])
    visitor.resume(table, 1)
    page.wait_for_selector("#open-absence")

    assert table.send(1, "offers", {"kind": "take_back"}).ok
    assert all(table.send(seat, "offers/answer", {"accept": True}).ok for seat in (0, 2))

    page.wait_for_selector("#hand .legal")
    assert (len(visitor.hand()), page.locator("#open-absence").count()) == (16, 0)


def test_one_who_comes_back_behind_a_recap_is_no_longer_marked_away(sandbox, visitor):
    page = visitor.page
    table = sandbox.create(scripted_deals=[DEAL], turn_seconds=60, away_after_timeouts=1)
    visitor.resume(table, 0)
    sandbox.advance(61)
    page.wait_for_selector("#table:has(#continue) #seat-you [data-absence='away']")

    page.keyboard.press("Shift")

    page.wait_for_selector("#table:has(#continue) #seat-you .plate:not([data-absence])")
    assert "away" not in table.view()["seats"][0]
