"""The web table, played in Chromium against a real service."""

import re

import pytest

from tests.browser.visitor import (
    ACES_IN_THE_KITTY,
    FOR_ANYONE,
    LANGUAGES,
    STRONG_FIRST_SEAT,
    Visitor,
    cards,
)
from tests.support.client import Api, Table
from tests.support.processes import Standalone

pytestmark = pytest.mark.full

OPEN, BOT = {"kind": "open"}, {"kind": "bot"}


def invitation(site, scripted=(STRONG_FIRST_SEAT,), **rules):
    """A link to the first seat, which deals first, at a table with two bots."""
    body = {
        "seats": [OPEN, BOT, BOT],
        "rules": {"first_dealer": "first_seat", "twelve_wins": False} | rules,
        "scripted_deals": scripted,
    }
    with Api(site.url) as api:
        return f"{site.url}/#join={api.post('/v1/games', body).json()['invite_code']}"


def host_a_table(site, host, third_seat="open"):
    host.page.goto(site.url)
    host.page.fill("#name", "Ayşe")
    host.page.click("#custom summary")
    host.page.select_option("#option-seat2", third_seat)
    host.page.select_option("#option-first_dealer", "first_seat")
    host.page.click("#create-game")
    return host.page.input_value("#invite-link")


def test_a_whole_game_by_clicking(site, visitor):
    page = visitor.page
    visitor.join(invitation(site, [STRONG_FIRST_SEAT, ACES_IN_THE_KITTY], deals=3), "Ayşe")

    steps = visitor.play_until("read exchange")
    assert page.locator("#panel figure:has-text('You got back') .card").count() > 0
    steps += visitor.play_until("read kitty")
    assert page.locator("#panel figure:has-text('Shown') [aria-label^='Ace of']").count() > 0
    steps += visitor.play_until("finished")

    assert steps[:3] == ["trump", "discard", "read kitty"]
    assert steps[19:22] == ["read score", "exchange", "read exchange"]
    assert (steps.count("play"), steps.count("read score")) == (48, 3)
    totals = page.locator("#panel tbody td").all_inner_texts()
    assert sum(int(total.replace("−", "-")) for total in totals) == 0
    page.click("#open-scores")
    page.wait_for_selector("#review table")
    page.keyboard.press("Escape")
    page.click("#rematch")
    page.wait_for_selector("text=Deal 1 of 3")
    assert visitor.errors == []


def test_one_click_starts_a_game_with_hints(tmp_path, running, visitor):
    site = running(Standalone(tmp_path, THREE58_SEARCH_THREADS=1, **FOR_ANYONE))
    page = visitor.page
    page.goto(site.url)
    page.click("#quick-start")
    visitor.play_until("play")

    for _ in range(6):  # the search may still be loading
        page.click("#hint")
        page.wait_for_selector("#hint:text-is('Hint'), #prompt .reason")
        if page.locator("#hand .hinted").count():
            break
    assert page.locator("#hand .hinted.legal").count() == 1
    assert page.inner_text("#prompt-text").startswith("Hint: ")
    assert page.locator("#hand .hinted[tabindex='0']").count() == 1


def test_friends_share_a_table_through_a_reload_and_a_restart(tmp_path, browser, running):
    site = running(Standalone(tmp_path, **FOR_ANYONE))
    host, guest = (running(Visitor(browser, locale=locale)) for locale in ("en", "tr"))
    guest.join(host_a_table(site, host, third_seat="easy"), "Bora")

    def play_down_to(count):
        for _ in range(3_000):
            if len(host.hand()) == len(guest.hand()) == count:
                return
            for player in (host, guest):
                step = player.step_due()
                if step and (step != "play" or len(player.hand()) > count):
                    player.take(step)
            host.page.wait_for_timeout(15)
        raise AssertionError("the game is stuck")

    play_down_to(14)
    assert host.page.inner_text("#seat-left bdi") == "Bora"
    assert not set(host.hand()) & set(guest.hand())

    held = guest.hand()
    guest.page.reload()
    guest.page.wait_for_selector("#hand button")
    assert guest.hand() == held
    play_down_to(13)
    assert host.errors == guest.errors == []

    site.stop()
    guest.page.wait_for_selector("#offline")
    site.start()
    for player in (host, guest):
        player.page.wait_for_selector("#offline", state="hidden")
    play_down_to(11)


def test_two_tabs_are_two_players_and_one_leaves(site, visitor):
    first = visitor.page
    link = host_a_table(site, visitor)
    second = visitor.new_tab()
    second.goto(link)
    second.fill("#name", "Bora")
    second.click("#join-again")
    second.click("#fill-with-bots")

    first.reload()
    first.wait_for_selector("#trump-spades")
    assert [tab.inner_text("#seat-you bdi") for tab in (first, second)] == ["Ayşe", "Bora"]

    second.click("#leave")
    second.click("#confirm-leave")
    second.wait_for_selector("#quick-start")
    first.wait_for_selector("#seat-left .plate.bot")


def test_a_move_whose_answer_is_lost_is_sent_again_with_its_key(site, visitor):
    sent = []

    def lose_the_first_answer(route):
        sent.append((route.request.headers["idempotency-key"], route.request.post_data_json))
        response = route.fetch()
        if len(sent) == 1:
            route.abort()
        else:
            route.fulfill(response=response)

    visitor.page.route("**/trump", lose_the_first_answer)
    visitor.join(invitation(site), "Ayşe")
    with visitor.page.expect_response("**/trump") as answer:
        visitor.take(visitor.next_step())

    assert answer.value.headers["idempotent-replayed"] == "true"
    assert sent[0] == sent[1]
    assert "expected_version" in sent[0][1]


@pytest.mark.parametrize("field", ["#code", "#name"])
def test_the_keyboard_alone_plays(site, visitor, field):
    page, press = visitor.page, visitor.page.keyboard.press
    page.goto(invitation(site))
    page.focus(field)
    press("Enter")
    page.wait_for_selector("#trump-clubs:focus")
    press("Enter")

    page.wait_for_selector("#hand .legal:focus")
    for _ in range(4):
        press("Space")
        press("ArrowRight")
    press("Shift+Tab")
    press("Enter")
    page.wait_for_selector("#continue:focus")
    press("Enter")
    page.wait_for_selector("#table:not(.settling)")

    for held in (15, 14):
        name = page.get_attribute("#hand .legal:focus", "aria-label").split(",")[0]
        press("Enter")
        page.wait_for_selector(f"#announcements :text('You played the {name}.')", state="attached")
        assert len(visitor.hand()) == held


def test_the_keyboard_gets_its_turn_back_after_a_pause(site, visitor):
    page, press = visitor.page, visitor.page.keyboard.press
    visitor.join(invitation(site, kitty_first=True), "Ayşe")
    page.press("#trump-clubs", "Enter")
    page.wait_for_selector("#continue:focus")
    press("Enter")
    assert page.locator("#hand .legal:focus").count() == 1


def test_twenty_cards_can_be_tapped_on_a_phone(site, browser, running):
    phone = running(Visitor(browser, viewport={"width": 390, "height": 700}, has_touch=True))
    phone.join(invitation(site, kitty_first=True), "Ayşe")
    phone.play_until("discard")

    boxes = [card.bounding_box() for card in phone.page.locator("#hand button").all()]
    assert len(boxes) == 20
    assert all(box["width"] >= 32 and box["height"] >= 44 for box in boxes)
    assert all(0 <= box["x"] <= 390 - box["width"] and box["y"] < 700 - 44 for box in boxes)
    for card in cards("D:2A S:5A"):
        phone.page.tap(f"#card-{card}")
    phone.page.tap("#confirm")
    assert phone.next_step() == "play"
    assert not set(cards("D:2A S:5A")) & set(phone.hand())


def test_a_name_with_markup_stays_text(site, visitor):
    name = "<img src=x onerror=alert(1)><b>{name}"
    visitor.join(invitation(site), name)
    assert visitor.page.text_content("#seat-you bdi") == name
    assert visitor.page.locator("img").count() == 0
    assert visitor.errors == []


def test_a_nameless_player_is_named_in_the_pages_language(site, visitor):
    visitor.join(invitation(site), "")
    assert visitor.page.inner_text("#seat-you bdi") == "Player 1"
    visitor.page.click("#language")
    assert "model" in visitor.page.inner_text("#sheet")
    visitor.page.click("#language-tr")
    assert visitor.page.inner_text("#seat-you bdi") == "Oyuncu 1"


def test_two_friends_meet_again_in_a_rematch(site_api, browser, running):
    table = site_api.create(seats=[{"name": "Ayşe"}, {"name": "Bora"}, {}], rules={"deals": 1})
    table.play()
    first, second = (running(Visitor(browser, locale="en")) for _ in range(2))
    for seat, player in enumerate((first, second)):
        player.resume(table, seat)

    first.page.click("#rematch")
    second.page.wait_for_selector("text=A rematch is waiting for you")
    second.page.click("#rematch")
    first.page.wait_for_selector("#seat-left .human bdi:text-is('Bora')")
    assert first.page.inner_text("#seat-right .open bdi") == "Player 3"
    first.page.click("#fill-with-bots")

    for player in (first, second):
        player.page.wait_for_selector("#hand button")
        assert player.errors == []
    assert not set(first.hand()) & set(second.hand())


def test_a_rematch_is_offered_only_to_those_who_can_have_it(site_api, browser, running, visitor):
    table, watcher = site_api.create(rules={"deals": 1}), running(Visitor(browser, locale="en"))
    table.play()
    rematch = Table(site_api, table.send(0, "rematch").json())
    table.send(1, "rematch")
    rematch.send(0, "seats/1/leave")
    visitor.resume(table, 1)
    watcher.page.goto(f"{site_api.url}/#watch={table.id}.{table.spectator}")
    visitor.page.wait_for_selector("#panel :text('You were removed from the rematch')")
    assert visitor.page.locator("#rematch").count() == 0
    watcher.page.wait_for_selector("#watch-rematch")

    rematch.send(0, "leave")
    visitor.page.reload()

    for page in visitor.page, watcher.page:
        page.wait_for_selector("#panel :text('The rematch is off')")
        assert page.locator("#rematch, #watch-rematch").count() == 0


def test_ones_own_link_leads_back_to_ones_seat(site, visitor):
    link = host_a_table(site, visitor)
    visitor.page.goto(link)
    visitor.page.wait_for_selector("#seat-you bdi:text-is('Ayşe')")

    page = visitor.new_tab()
    page.goto(link)
    assert "already have a seat" in page.inner_text("#home-notice:visible")
    page.click("#doors .primary:visible")
    page.wait_for_selector("#seat-you bdi:text-is('Ayşe')")
    assert page.locator(".plate.open").count() == 2


def test_a_service_that_needs_a_key_says_so_and_lets_people_join(service, api, visitor):
    body = {"seats": [OPEN, OPEN, OPEN]}
    code = api.post("/v1/games", body, service.env["THREE58_API_KEYS"]).json()["invite_code"]
    page = visitor.page
    page.goto(service.url)
    page.wait_for_selector("#needs-key:has-text('API key')")
    assert page.is_hidden("#quick-start")
    page.click("#language")
    page.click("#language-tr")
    assert "API anahtarı" in page.inner_text("#needs-key")

    page.fill("#code", code.lower())
    page.click("#join")
    assert page.inner_text("#invite-code").replace("-", "") == code.replace("-", "")


# Every sentence of a file by its path. One that is a function is called with 101, 102 and so on,
# which stand for its blanks.
SENTENCES = """async (path) => {
  const flat = (words, key) => {
    if (typeof words === "object")
      return Object.entries(words).flatMap(([name, inner]) => flat(inner, `${key}/${name}`));
    if (typeof words === "string") return [[key, words]];
    const said = key === "/card" ? words("SA") : words(101, 102, 103);
    return [[key, said.replace(/10[1-3]/g, "{$&}")]];
  };
  return Object.fromEntries(flat((await import(path)).default, ""));
}"""


def test_all_languages_have_the_same_keys_and_blanks(site, visitor):
    visitor.page.goto(site.url)

    def blanks(folder, language):
        texts = visitor.page.evaluate(SENTENCES, f"{site.url}/static/{folder}/{language}.js")
        keys = [key for key in texts if not key.endswith((".one", ".few", ".many"))]
        return {key: set(re.findall(r"\{\w+\}", texts[key])) for key in keys}

    for folder in ("text", "review/text"):
        for language in LANGUAGES:
            assert blanks(folder, language) == blanks(folder, "en"), (folder, language)
