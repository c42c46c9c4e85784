"""A key or a tap does what was meant by it, and no more."""

import pytest

from tests.api.positions import DEAL, OPENING, play
from tests.browser.scenes import steps_of_seat_0, stop_the_clock
from tests.browser.visitor import PHONE, STRONG_FIRST_SEAT, Visitor, before_two_gifts

pytestmark = pytest.mark.full

BETWEEN_PRESSES_MS = 250


def dealing(api, **rules):
    rules |= {"first_dealer": "first_seat"}
    return api.create(rules=rules, scripted_deals=[STRONG_FIRST_SEAT])


def test_enter_twice_or_held_on_continue_names_no_trump(site_api, visitor):
    page, keyboard = visitor.page, visitor.page.keyboard
    table = before_two_gifts(site_api)
    dealer = table.view()["dealer"]
    visitor.resume(table, dealer)
    table.play(until=lambda game: game["phase"] == "trump")
    page.wait_for_selector("#continue:focus")
    stop_the_clock(page)

    keyboard.press("Enter")
    page.clock.run_for(BETWEEN_PRESSES_MS)
    keyboard.down("Enter")
    assert visitor.step_due() == "trump"
    page.clock.run_for(1000)
    keyboard.down("Enter")  # it is still down, so this is a repeat
    keyboard.up("Enter")
    assert visitor.step_due() == "trump"

    keyboard.press("Enter")
    assert table.wait_for(lambda game: game["phase"] != "trump")["trump"] == "clubs"


def test_a_double_tap_on_continue_leads_no_card(site_api, browser, running):
    phone = running(Visitor(browser, viewport={"width": 390, "height": 664}, has_touch=True))
    page = phone.page
    table = dealing(site_api, first_lead="dealer")
    assert "read kitty" in steps_of_seat_0(table, phone)
    stop_the_clock(page)
    box = page.locator("#continue").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    page.touchscreen.tap(*spot)
    page.clock.run_for(BETWEEN_PRESSES_MS)
    page.touchscreen.tap(*spot)
    assert phone.step_due() == "play"

    page.clock.run_for(1000)
    page.touchscreen.tap(*spot)
    table.wait_for(lambda game: game["trick"])


def middle_of_strip(page, card):
    box = page.locator(f"#card-{card}").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + 20


def test_a_double_tap_on_a_card_that_wins_the_trick_leads_no_other(site_api, browser, running):
    phone = running(Visitor(browser, **PHONE))
    page, table = phone.page, site_api.create(scripted_deals=[DEAL], turn_seconds=600)
    for move in (*OPENING, play(1, "H2"), play(2, "S2")):
        table.send(*move)
    phone.resume(table, 0)
    stop_the_clock(page)
    spot = middle_of_strip(page, "C5")

    page.touchscreen.tap(*spot)
    page.wait_for_selector("#trick .winner")
    page.clock.run_for(BETWEEN_PRESSES_MS)
    page.touchscreen.tap(*spot)

    assert (phone.step_due(), len(phone.hand())) == ("play", 15)
    page.clock.run_for(1000)
    page.touchscreen.tap(*spot)
    table.wait_for(lambda game: game["trick"])


def test_the_press_that_brings_a_player_back_plays_no_card_however_long(sandbox, visitor):
    page, bot = visitor.page, {"kind": "bot", "level": "easy"}
    clock = {"turn_seconds": 60, "away_after_timeouts": 1}
    rules = {"first_lead": "dealer"}
    table = sandbox.create(seats=[{}, bot, bot], rules=rules, scripted_deals=[DEAL], **clock)
    table.send(*OPENING[0])
    visitor.resume(table, 0)
    sandbox.advance(61)  # The bot discards, and the game waits for its one player to lead.
    page.wait_for_selector("#away")
    visitor.play_until("play")
    page.wait_for_selector("#table:not(.settling)")

    page.mouse.move(*middle_of_strip(page, "CA"))
    page.mouse.down()
    page.wait_for_selector("#open-absence")  # with a clock, no dialog opens unasked
    page.wait_for_selector("#table:not(.settling)")
    page.mouse.up()

    assert (visitor.step_due(), len(visitor.hand())) == ("play", 16)
    assert "away" not in table.view()["seats"][0]


def test_arrow_keys_move_between_the_suits(site_api, visitor):
    page = visitor.page
    visitor.resume(dealing(site_api, no_trump=True), 0)
    page.focus("#trump-clubs")

    reached = []
    for key in "ArrowRight", "ArrowRight", "ArrowLeft", "End", "ArrowRight":
        page.keyboard.press(key)
        reached.append(page.get_attribute(":focus", "id").removeprefix("trump-"))

    assert reached == ["diamonds", "hearts", "diamonds", "no_trump", "clubs"]
