"""The web table at a table that an operator runs."""

import pytest

from tests.api.positions import DEAL
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.full

HELD = "#banner:has-text('The operator is holding')"
BUBBLE_END = """() => {
  const seat = document.getElementById("seat-you");
  return seat.getBoundingClientRect().right - parseFloat(getComputedStyle(seat, "::after").right);
}"""
RULES = {"first_dealer": "first_seat", "deals": 2, "exchange": "none", "twelve_wins": False}


def test_a_substitute_plays_through_holds_a_reaction_and_a_break(sandbox, visitor):
    page = visitor.page
    settings = {"hold": "start", "break_seconds": 300, "reactions": ["oops", "nice_one"]}
    table = sandbox.create(rules=RULES, scripted_deals=[DEAL], **settings)

    def operate(route, body=None):
        response = sandbox.post(f"{table.path}/{route}", body, sandbox.api_key)
        assert response.ok, response.text
        return response

    def substitute(seat):
        operate(f"seats/{seat}/leave")
        (given,) = operate(f"seats/{seat}/player", {"name": f"Sub {seat}"}).json()["seat_tokens"]
        table.tokens[seat] = given["token"]

    def release():
        page.wait_for_selector(HELD)
        assert page.locator("#resume-game, #fill-with-bots").count() == 0
        operate("release")
        page.wait_for_selector(HELD, state="hidden")

    substitute(0)
    page.goto(f"{sandbox.url}/#seat={table.id}.{table.token(0)}")
    page.wait_for_selector("#panel :text('when the operator starts')")
    release()
    page.wait_for_selector("#trump-spades")
    assert table.send(1, "reactions", {"reaction": "oops"}).ok
    page.wait_for_selector("#seat-left[data-said='Oops!']")
    page.set_viewport_size(PHONE["viewport"])
    page.click("#open-reactions")
    page.click("#react-nice_one:text-is('nice one')")
    assert page.evaluate(BUBBLE_END) <= page.locator("#seat-you .standing").bounding_box()["x"]
    table.wait_for(lambda game: table.events()[-1].get("reaction") == "nice_one")
    operate("hold")
    substitute(2)
    release()
    page.click("#trump-spades")
    page.wait_for_selector("#confirm")

    sandbox.skip(table, "break")
    visitor.play_until("ready")
    assert "Deal 1 is over" in page.inner_text("#panel")
    operate("hold")
    page.wait_for_selector("#prompt:has-text('operator will start'):not(:has(#clock))")
    release()
    page.wait_for_selector("#prompt #clock")
    page.click("#ready")
    page.wait_for_selector("#prompt :text('Waiting for Player 2 and Sub 2.')")
    sandbox.advance(300)
    assert table.send(1, "trump", {"suit": "hearts"}).ok
    sandbox.skip(table, "play")
    table.play(until=lambda game: game["turn"] == 0)
    visitor.play_until("play")
    visitor.take("play")
    table.wait_for(lambda game: game["seats"][0]["cards_held"] == 15)
    assert visitor.errors == []
