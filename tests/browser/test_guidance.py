"""What the web table tells someone who does not know the game."""

import pytest

from tests.api.positions import DEAL, OPENING, TRUMP, after, play
from tests.browser.visitor import ACES_IN_THE_KITTY, STRONG_FIRST_SEAT, before_two_gifts

pytestmark = pytest.mark.full

WHY = {"code": "search", "detail": "The search likes these best."}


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


def test_a_reload_keeps_each_recap_until_it_is_read(site_api, visitor):
    page = visitor.page
    rules = {"first_dealer": "first_seat", "twelve_wins": False, "deals": 2}
    table = site_api.create(rules=rules, scripted_deals=[STRONG_FIRST_SEAT, ACES_IN_THE_KITTY])
    table.send(0, "trump", {"suit": "spades"})
    table.play(until=lambda game: sum(seat["cards_held"] for seat in game["seats"]) == 1)
    visitor.resume(table, 1)
    # Both gifts are made behind the score, so their recaps have not been on screen yet.
    table.play(until=lambda game: game["deal"] == 2 and game["phase"] == "trump")

    def read_after_a_reload(kind):
        page.wait_for_selector(f"#table:has(#continue) #panel[data-kind='{kind}']")
        waiting = page.inner_text("#panel")
        page.reload()
        assert visitor.next_step() == f"read {kind}"
        assert page.inner_text("#panel") == waiting
        page.click("#continue")

    read_after_a_reload("score")
    for _giver in (0, 2):
        read_after_a_reload("exchange")
    table.play(until=lambda game: game["phase"] == "play")
    read_after_a_reload("kitty")

    page.reload()
    table.play(until=lambda game: game["turn"] == 1)
    assert visitor.next_step() == "play"
    assert sorted(visitor.hand()) == sorted(table.view(1)["you"]["hand"])
    assert visitor.errors == []


def test_an_open_sheet_keeps_up_behind_a_recap_and_explains_the_game(sandbox, visitor):
    page, table = visitor.page, sandbox.create(scripted_deals=[DEAL], rules={"kitty_shown": True})
    table.send(*TRUMP)
    visitor.resume(table, 1)
    table.send(0, "leave")
    page.wait_for_selector("#panel[data-kind='kitty']")
    page.click("#open-scores")
    page.wait_for_selector("#review table")

    assert sandbox.skip(table, "finished")["result"]["reason"] == "twelve_tricks"

    page.wait_for_selector("#outright-win:has-text('Twelve win the game')")
    page.click("#review-replay-1")
    page.wait_for_selector(".review-preparation :text('not there, so a bot chose the discards')")


def test_a_barred_card_says_why(site_api, visitor):
    table = after(site_api, *OPENING, play(1, "D5"))
    version = table.view()["version"]
    visitor.resume(table, 2)

    assert visitor.page.get_attribute("#trick .card", "aria-label").startswith(
        "Player 2 played the 5"
    )
    visitor.page.click("#card-SA.barred", force=True)

    visitor.page.wait_for_selector("#toast:has-text('You have the suit that was led')")
    assert table.view()["version"] == version


def test_a_hint_ends_when_the_player_changes_its_cards(site_api, visitor):
    page, hinted = visitor.page, ["C2", "D2", "D3", "D4"]
    table = site_api.create(scripted_deals=[DEAL], hints=True)
    table.send(*TRUMP)
    page.route("**/hint", lambda route: route.fulfill(json={"cards": hinted, "reason": WHY}))
    visitor.resume(table, 0)
    page.click("#hint")
    page.wait_for_selector("#prompt-text:has-text('would choose these')")
    assert WHY["detail"] in page.inner_text("#panel")

    page.click("#card-D4")

    assert page.inner_text("#prompt-text") == "Choose four cards."
    assert WHY["detail"] not in page.inner_text("#panel")


def test_an_outage_is_told_in_a_players_words(site_api, visitor):
    problem = {"code": "unavailable", "detail": "Send the same Idempotency-Key."}
    answer = {"status": 503, "json": problem, "content_type": "application/problem+json"}
    visitor.page.route("**/hint", lambda route: route.fulfill(**answer))
    visitor.resume(site_api.create(scripted_deals=[DEAL], hints=True), 0)

    visitor.page.click("#hint")

    assert visitor.page.inner_text("#toast:not(:empty)").endswith("Try again in a moment.")
