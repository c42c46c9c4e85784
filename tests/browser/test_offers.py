"""Claims and offers at the web table."""

import re

import pytest

from tests.api.positions import DEAL, OPENING, play
from tests.browser.scenes import stop_the_clock
from tests.browser.visitor import Visitor, cards

pytestmark = pytest.mark.full

UNBEATABLE = {
    "hands": [
        cards("S:23456789TJQKA H:QKA"),
        cards("C:23456789TJQKA H:234"),
        cards("D:23456789T H:56789TJ"),
    ],
    "kitty": cards("D:JQKA"),
}


def offer(visitor, kind):
    visitor.page.click("#open-offers")
    visitor.page.click(f"#offer-{kind}")


def test_three_browsers_agree_on_a_take_back_and_a_pause(site_api, browser, running):
    seats = [{"name": name} for name in ("Ali", "Bora", "ali")]
    table = site_api.create(
        scripted_deals=[DEAL], seats=seats, offers=True, turn_seconds=600, bank_seconds=300
    )
    for move in (*OPENING, play(1, "D5")):
        assert table.send(*move).ok
    players = first, second, third = [running(Visitor(browser, locale="en")) for _ in seats]
    for seat, player in enumerate(players):
        player.resume(table, seat)

    offer(second, "take_back")
    first.page.click("#accept-offer")
    second.page.wait_for_selector("#banner :text('Waiting for 3. ali.')")
    third.page.click("#accept-offer")
    second.page.click("#card-D8.legal")
    for player in players:
        player.page.wait_for_selector("#trick [data-card='D8']:only-child")

    offer(first, "end")
    first.page.click("#withdraw-offer")
    third.page.wait_for_selector("#announcements :text('1. Ali withdrew')", state="attached")

    offer(first, "pause")
    for player in (second, third):
        player.page.click("#accept-offer")
    third.page.wait_for_selector("#table[data-on-turn='false']:not(:has(#clock))")
    second.page.click("#resume-game")
    assert re.fullmatch(r"\d+:\d\d \+5:00", third.page.inner_text("#clock"))
    third.page.click("#card-DK.legal")
    first.page.wait_for_selector("#hand .legal")
    assert first.errors == second.errors == third.errors == []


def test_a_tap_meant_for_one_offer_does_not_land_on_the_next(site_api, visitor):
    page, table = visitor.page, site_api.create(scripted_deals=[DEAL], offers=True)
    visitor.resume(table, 1)
    assert table.send(0, "offers", {"kind": "pause"}).ok
    page.wait_for_selector("#accept-offer:enabled")
    stop_the_clock(page)

    assert table.send(0, "offers/answer", {"accept": False}).ok
    assert table.send(0, "offers", {"kind": "end"}).ok
    page.wait_for_selector("#accept-offer:disabled")
    page.click("#accept-offer", force=True)
    assert table.view()["offer"] == {"kind": "end", "seat": 0, "waiting_for": [1, 2]}

    page.clock.run_for(1000)
    page.click("#accept-offer")
    table.wait_for(lambda game: game["offer"]["waiting_for"] == [2])


def test_a_claim_plays_the_deal_out(site_api, visitor):
    rules = {"first_dealer": "first_seat", "first_lead": "dealer"}
    visitor.resume(site_api.create(rules=rules, scripted_deals=[UNBEATABLE]), 0)
    visitor.play_until("play")

    visitor.page.click("#claim")

    assert visitor.next_step() == "read score"
    assert visitor.page.locator("#panel .own td").first.inner_text() == "16"
    assert visitor.errors == []


def test_a_paused_game_can_be_resumed_while_an_offer_is_open(site_api, visitor):
    page, table = visitor.page, site_api.create(scripted_deals=[DEAL], offers=True)
    table.send(1, "offers", {"kind": "pause"})
    for seat in 0, 2:
        table.send(seat, "offers/answer", {"accept": True})
    visitor.resume(table, 0)
    page.click("#open-help")

    table.send(1, "offers", {"kind": "end"})

    page.wait_for_selector("#sheet #toast :text('Player 2 asks to end')")
    page.keyboard.press("Escape")
    assert page.inner_text("#banner-text").endswith("Player 3 must agree too.")
    page.click("#resume-game")
    page.wait_for_selector("#trump-spades")
    assert page.is_visible("#accept-offer")


def test_those_who_wait_with_no_clock_are_told_what_they_can_do(site_api, visitor):
    page, table = visitor.page, site_api.create(scripted_deals=[DEAL])
    long_ago = table.view(1) | {"updated_at": "2020-01-01T00:00:00Z"}
    page.route(f"**{table.path}", lambda route: route.fulfill(json=long_ago))
    visitor.resume(table, 1)
    page.wait_for_selector("#banner :text('Player 1 is not moving')")

    table.send(*OPENING[0])

    page.wait_for_selector("#banner", state="hidden")
