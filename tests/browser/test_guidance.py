"""What the web table tells someone who does not know the game."""

import pytest

from tests.api.positions import DEAL, OPENING, TRUMP, after, play
from tests.browser.visitor import before_two_gifts

pytestmark = pytest.mark.full


@pytest.mark.parametrize("seat", [1, 2])
def test_each_receiver_of_a_move_with_two_gifts_sees_its_own(site_api, visitor, seat):
    table = before_two_gifts(site_api)
    visitor.resume(table, seat)
    visitor.page.wait_for_selector("#panel[data-kind='exchange']")

    table.send(*table.next_move())

    assert visitor.next_step() == "read exchange"
    (exchange,) = table.view(seat)["you"]["exchanges"]
    given_up = visitor.page.locator("#panel figure:has-text('You gave up') .card")
    assert given_up.count() == len(exchange["returned"])


def test_a_barred_card_says_why(site_api, visitor):
    table = after(site_api, *OPENING, play(1, "D5"))
    version = table.view()["version"]
    visitor.resume(table, 2)

    visitor.page.click("#card-SA.barred", force=True)

    visitor.page.wait_for_selector("#toast:has-text('You have the suit that was led')")
    assert table.view()["version"] == version


def test_a_hint_ends_when_the_player_changes_its_cards(site_api, visitor):
    page, hinted = visitor.page, ["C2", "D2", "D3", "D4"]
    table = site_api.create(scripted_deals=[DEAL], hints=True)
    table.send(*TRUMP)
    page.route("**/hint", lambda route: route.fulfill(json={"cards": hinted}))
    visitor.resume(table, 0)
    page.click("#hint")
    page.wait_for_selector("#prompt-text:has-text('would choose these')")

    page.click("#card-D4")

    assert page.inner_text("#prompt-text") == "Choose four cards."


def test_an_outage_is_told_in_a_players_words(site_api, visitor):
    problem = {"code": "unavailable", "detail": "Send the same Idempotency-Key."}
    visitor.page.route("**/hint", lambda route: route.fulfill(status=503, json=problem))
    visitor.resume(site_api.create(scripted_deals=[DEAL], hints=True), 0)

    visitor.page.click("#hint")

    assert visitor.page.inner_text("#toast:not(:empty)").endswith("Try again in a moment.")
