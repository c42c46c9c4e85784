"""A seat at the web table is never lost or stuck."""

import pytest

from tests.api.positions import DEAL, OPENING, TRUMP, after
from tests.browser.visitor import Visitor

pytestmark = pytest.mark.full

OPEN = {"kind": "open"}


def test_every_game_is_kept_and_back_leads_to_the_list(site_api, visitor):
    page = visitor.page
    first = site_api.create(scripted_deals=[DEAL], seats=[{"name": "Ayşe"}, {"name": "Bora"}, {}])
    visitor.resume(first, 1)
    second = site_api.create(scripted_deals=[DEAL], seats=[OPEN, {}, {}])
    visitor.join(f"{site_api.url}/#join={second.seating['invite_code']}", "Cem")

    page.go_back()
    page.wait_for_selector(".saved-game:has-text('Your turn')")
    page.go_forward()
    page.wait_for_selector("#trump-spades")
    page.click("#to-home")
    page.wait_for_selector("#quick-start")
    page.close()

    page = visitor.new_tab()
    page.goto(site_api.url)
    page.click(".saved-game:has-text('Ayşe to play')")
    assert page.inner_text("#seat-you bdi") == "Bora"
    assert visitor.errors == []


def test_only_the_services_word_drops_a_seat_from_the_list(site_api, visitor):
    page, table = visitor.page, site_api.create()
    visitor.resume(table, 0)
    page.route(f"**{table.path}", lambda route: route.fulfill(status=404, body="A proxy's page"))
    with page.expect_response(f"**{table.path}"):
        page.click("#to-home")
    page.unroute(f"**{table.path}")
    page.reload()
    page.wait_for_selector(".saved-game:has-text('Deal 1')")

    table.send(0, "leave")
    page.reload()
    page.wait_for_selector("#home-notice:has-text('You have left')")
    page.wait_for_selector(".saved-game", state="detached")


def test_the_code_of_ones_own_table_takes_no_second_seat(site_api, visitor):
    table = site_api.create(seats=[{}, OPEN, OPEN])
    visitor.resume(table, 0)
    page = visitor.new_tab()
    page.goto(site_api.url)
    link = f"{site_api.url}/#join={table.seating['invite_code']}"

    page.focus("#code")
    page.keyboard.insert_text(f"Come and play 3-5-8 with us tonight, at eight: {link}. See you!")
    page.click("#join")

    assert page.inner_text("#seat-you bdi") == "Player 1"
    assert [seat["kind"] for seat in table.view()["seats"]] == ["human", "open", "open"]


@pytest.mark.parametrize("third", [OPEN, {}], ids=["a seat to spare", "the last seat"])
def test_a_join_whose_answer_is_lost_gives_the_same_seat_after_a_reload(site_api, visitor, third):
    page, table = visitor.page, site_api.create(seats=[{}, OPEN, third])
    page.route("**/v1/joins", lambda route: route.fetch() and route.abort())
    page.goto(f"{site_api.url}/#join={table.seating['invite_code']}")
    page.fill("#name", "Bora")
    page.click("#join")
    page.wait_for_selector("#home-notice:has-text('Trying again')")
    page.goto("about:blank")
    page.unroute_all(behavior="ignoreErrors")

    page.go_back()

    assert page.inner_text("#seat-you bdi") == "Bora"
    assert [seat.get("name") for seat in table.view()["seats"]].count("Bora") == 1


def test_a_table_with_friends_does_not_wait_for_ever(site, visitor):
    page = visitor.page
    page.goto(site.url)
    page.click("#custom summary")
    with page.expect_response("**/v1/joins") as joined:
        page.click("#create-game")
    settings = {"turn_seconds", "away_seconds", "away_after_timeouts", "offers"}
    settings |= {"break_seconds", "bot_delay_ms", "reactions"}
    assert settings <= joined.value.json()["game"].keys()


def test_a_backends_link_seats_its_player_and_leaves_no_token_behind(api, visitor):
    page, addresses = visitor.page, []
    table = api.create(managed=True, scripted_deals=[DEAL])
    page.on("request", lambda request: addresses.append(request.url))

    page.goto(f"{api.url}/#seat={table.id}.{table.token(0)}")
    page.click("#trump-spades")
    page.wait_for_selector("#confirm")

    entries = "navigation.entries().map(({ url }) => url)"
    addresses += [*page.evaluate(entries), page.evaluate("JSON.stringify(history.state)")]
    assert [each for each in addresses if table.token(0) in each] == []
    page.reload()
    page.wait_for_selector("#confirm")


def test_one_who_was_away_is_marked_brought_back_and_told(site_api, browser, running, visitor):
    table = site_api.create(scripted_deals=[DEAL], seats=[{}, OPEN, {}], away_seconds=1)
    visitor.join(f"{site_api.url}/#join={table.seating['invite_code']}", "Bora")
    visitor.page.wait_for_selector("#hand .legal")
    visitor.page.wait_for_selector("#seat-right small:has-text('away')")
    visitor.page.wait_for_selector("#seat-left small:has-text('not connected')")

    returner = running(Visitor(browser, locale="en"))
    returner.resume(table, 0)

    returner.page.wait_for_selector("#sheet :text('It named Clubs as trump')")
    assert returner.page.locator("#sheet figure:has-text('It put away') .card").count() == 4
    visitor.page.wait_for_selector("#seat-right .plate:not([data-absence])")
    assert "away" not in table.view()["seats"][0]
    assert visitor.errors == returner.errors == []


def test_a_managed_player_is_offered_only_what_works_and_told_why_a_seat_is_gone(api, visitor):
    page, seats = visitor.page, [{"player_id": "a"}, {"player_id": "b"}, OPEN]
    table = api.create(managed=True, seats=seats)

    def told_after(seat, method, route):
        page.goto(f"{api.url}/#seat={table.id}.{table.token(seat)}")
        page.wait_for_selector("#panel :text('will seat the other players')")
        assert page.locator("#table button:visible").count() == 0
        answer = api.request(method, table.path + route, api.api_key)
        page.wait_for_selector("#ask-operator")
        assert "invite code" not in page.inner_text("#home").lower()
        return page.inner_text("#home-notice"), answer

    assert "were removed" in told_after(1, "POST", "/seats/1/leave")[0]
    words, answer = told_after(0, "POST", "/seats/0/token")
    assert "has a new link" in words
    table.tokens[0] = answer.json()["token"]
    assert "has been deleted" in told_after(0, "DELETE", "")[0]


def test_the_game_goes_on_while_the_stream_is_stalled(site_api, visitor):
    page, table, stalled = visitor.page, after(site_api, *OPENING), []
    page.route("**/stream?*", lambda route: stalled.append(route))
    visitor.resume(table, 1)

    page.click("#card-D5")

    page.wait_for_selector("#card-D5", state="detached", timeout=20_000)
    table.send(2, "plays", {"card": "D6"})
    page.wait_for_selector("#trick [data-card='D6']", state="attached", timeout=20_000)
    for route in stalled:
        route.abort()


def test_picked_cards_outlast_a_leaving_and_a_full_pile_says_so(site_api, visitor):
    page, table = visitor.page, after(site_api, TRUMP)
    visitor.resume(table, 0)
    visitor.choose_cards()

    table.send(1, "leave")

    page.wait_for_selector("#seat-left .plate.bot")
    assert page.locator('#hand [aria-pressed="true"]').count() == 4
    page.locator('#hand [aria-pressed="false"]').last.click()
    page.wait_for_selector("#toast:has-text('chosen enough')")
    page.click("#confirm")
    assert visitor.next_step() == "read kitty"


def test_a_link_lets_anyone_watch(site, browser, running, visitor):
    page, watcher = visitor.page, running(Visitor(browser, locale="en"))
    page.goto(site.url)
    page.click("#custom summary")
    page.select_option("#option-first_dealer", "first_seat")
    page.click("#create-game")
    page.click("#open-watching")
    watcher.page.goto(page.input_value("#watch-link"))
    watcher.page.wait_for_selector("#panel :text('Waiting for players')")
    assert watcher.page.locator("#table button:visible, #leave:visible").count() == 0

    page.keyboard.press("Escape")
    page.click("#fill-with-bots")
    visitor.play_until("play")

    watcher.page.wait_for_selector("#prompt-text:text-is('Player 1 to play…')")
    assert watcher.page.locator("#trick .card").count() == 2
    assert watcher.hand() == []
    assert "Watching" in watcher.page.inner_text("#status")
    assert "Watching" not in page.inner_text("#status")
    assert "you" not in watcher.page.inner_text("#seat-you")
    assert watcher.errors == []


def test_a_spectator_sees_the_end_and_is_offered_no_rematch(site_api, visitor):
    page, table = visitor.page, site_api.create(rules={"deals": 1})
    table.play(until=lambda game: sum(seat["cards_held"] for seat in game["seats"]) == 1)
    page.goto(f"{site_api.url}/#watch={table.id}.{table.spectator}")
    page.wait_for_selector("#seat-you .plate")

    table.play()

    page.click("#review-game")
    page.wait_for_selector("#review table")
    assert page.locator("#rematch").count() == 0
    assert visitor.errors == []
