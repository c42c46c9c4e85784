"""Coming and going at the web table: links, lobbies, rematches and the list of games."""

import pytest

from tests.api.positions import DEAL
from tests.browser.visitor import Visitor
from tests.support.client import Table, choose

pytestmark = pytest.mark.full

OPEN, BOT = {"kind": "open"}, {"kind": "bot"}
FRIENDS = [{"name": name} for name in ("Ayşe", "Bora", "Cem")]


def listed(page, section):
    return page.locator(f"{section} .saved-game").evaluate_all("l => l.map(b => b.dataset.game)")


def test_the_next_host_shares_the_table_and_frees_a_seat(site_api, browser, running, visitor):
    page, guest = visitor.page, running(Visitor(browser, locale="en"))
    table = site_api.create(seats=[OPEN, {}, OPEN])
    with page.expect_response("**/v1/joins") as joined:
        visitor.join(f"{site_api.url}/#join={table.seating['invite_code']}", "Ayşe")
    table.tokens[0] = joined.value.json()["seat_tokens"][0]["token"]
    assert page.locator(".remove, #open-watching").count() == 0
    table.send(1, "leave")
    page.click("#open-watching")
    guest.page.goto(page.input_value("#watch-link"))
    guest.page.wait_for_selector("#status :text('Watching')")
    page.keyboard.press("Escape")
    guest.join(page.input_value("#invite-link"), "Bora")

    page.wait_for_selector("#remove-1")
    double_tap = """() => {
      for (const id of ["remove-1", "confirm-remove"]) document.getElementById(id).click();
    }"""
    page.evaluate(double_tap)
    assert page.is_visible("#confirm-remove")
    assert "link will change" in page.inner_text("#sheet")
    page.click("#confirm-remove")
    guest.page.wait_for_selector("#home-notice:has-text('You were removed')")
    page.wait_for_selector("#panel :text('no longer work')")

    code = table.view(0)["invite_code"]
    page.wait_for_selector(f"#invite-link[value$='{code}']")
    with page.expect_response("**/presence"):
        site_api.post("/v1/joins", {"invite_code": code})
    page.route("**/presence", lambda route: route.abort())  # so that no later look mends it
    site_api.post("/v1/joins", {"invite_code": code})
    page.wait_for_selector("#seat-right .plate.human")
    assert page.get_attribute("#seat-right .plate", "data-absence") is None


def test_a_rematch_tells_who_is_coming_and_keeps_the_old_game(site_api, browser, running, visitor):
    table = site_api.create(seats=[OPEN, *FRIENDS[1:]], rules={"deals": 1})
    page, link = visitor.page, f"{site_api.url}/#join={table.seating['invite_code']}"
    with page.expect_response("**/v1/joins") as joined:
        visitor.join(link, "Ayşe")
    table.tokens[0] = joined.value.json()["seat_tokens"][0]["token"]
    page.click("#to-home")
    table.play()
    friend, watcher = (running(Visitor(browser, locale="en")) for _ in range(2))
    friend.resume(table, 1)
    watcher.page.goto(f"{site_api.url}/#watch={table.id}.{table.spectator}")

    page.click(".saved-game")
    page.click("#rematch")
    page.wait_for_selector("#seat-left small:has-text('not here yet')")
    watcher.page.click("#watch-rematch")
    watcher.page.wait_for_selector("#seat-left .who:has-text('Bora'):has-text('not here yet')")

    friend.page.click("#go-home")
    page.wait_for_selector("#seat-left small:has-text('no rematch')")
    assert listed(friend.page, "#finished") == [table.id]
    Table(site_api, table.send(2, "rematch").json()).send(2, "leave")
    page.wait_for_selector("#seat-right small:has-text('has left')")
    page.wait_for_selector("#panel :text('Nobody else is coming')")

    tab = visitor.new_tab()
    tab.goto(link)
    tab.wait_for_selector("#home-notice:has-text('already have a seat')")
    assert listed(tab, "#finished") == [table.id]
    tab.click("#join")
    tab.click("#fill-with-bots")
    tab.wait_for_selector("#hand button")
    assert visitor.errors == friend.errors == watcher.errors == []

    friend.page.route(
        "**/rematch", lambda r: r.abort() if r.request.method == "GET" else r.fallback()
    )
    friend.page.click(".saved-game")
    friend.page.click("#rematch")
    friend.page.wait_for_selector("#toast:has-text('Too late')")


def test_the_list_names_those_who_share_a_win(site_api, visitor):
    page, table = visitor.page, site_api.create(seats=FRIENDS, rules={"deals": 1})
    shared = {"result": {"reason": "most_points", "winners": [0, 2]}}
    table.play()
    page.route(f"**{table.path}", lambda route: route.fulfill(json=table.view(1) | shared))

    visitor.resume(table, 1)
    page.click("#to-home")

    page.wait_for_selector(".saved-game:has-text('Ayşe and Cem share the win')")


def test_solo_games_stop_at_home_and_keep_their_places_in_the_list(sandbox, visitor):
    page, solo = visitor.page, {"seats": [{}, BOT, BOT], "scripted_deals": [DEAL], "offers": True}
    solo |= {"turn_seconds": 600, "break_seconds": 300, "rules": {"twelve_wins": False}}
    older, newer = (sandbox.create(**solo) for _ in range(2))
    sandbox.skip(newer, "break")
    for table in (older, newer):
        visitor.resume(table, 0)
        page.click("#to-home")
        page.wait_for_selector(f"[data-game='{table.id}']:has-text('Paused')")

    page.click(f"[data-game='{older.id}']")
    page.wait_for_selector("#banner:visible")
    page.click("#to-home")

    page.wait_for_selector(".saved-game:has-text('Paused'):has-text('Begun')")
    assert listed(page, "#resume") == [newer.id, older.id]


def test_one_who_returns_after_the_end_learns_what_the_bot_played(site_api, visitor):
    page, clock = visitor.page, {"turn_seconds": 2, "away_after_timeouts": 1}
    table = site_api.create(
        seats=[{}, OPEN, BOT], scripted_deals=[DEAL], rules={"deals": 1}, **clock
    )
    code = {"invite_code": table.seating["invite_code"]}
    table.tokens[1] = site_api.post("/v1/joins", code).json()["seat_tokens"][0]["token"]
    while (game := table.view(0))["phase"] != "finished":
        if game["seats"][0].get("away"):  # on a slow machine, its clock can run out too
            table.send(0, "back")
        elif game["turn"] == 0:
            table.send(0, *choose(game, table.rng))
        else:
            table.wait_for(lambda later, game=game: later["version"] > game["version"])

    visitor.resume(table, 1)

    page.wait_for_selector("#panel :text('A bot played for you')")
    page.click("#open-absence")
    assert page.locator("#sheet .card").count() == 16
    page.keyboard.press("Escape")
    page.click("#review-game")
    page.click("#review-replay-1")
    page.click("#review-nextCard")
    page.wait_for_selector(".review-comment:has-text('ran out of time, so a bot played')")


def test_bad_links_and_a_dead_network_are_explained(site_api, visitor):
    page, table = visitor.page, site_api.create(seats=[{}, OPEN, OPEN])
    link = f"{site_api.url}/#watch={table.id}.{table.spectator}"
    for cut, words in (
        (link[:-5], "for watching is incomplete"),
        (link.rpartition(".")[0], "link is incomplete"),
    ):
        page.goto(cut)
        page.wait_for_selector(f"#home-notice:has-text('{words}')")

    page.fill("#code", f"Watch us at {link}!")
    page.click("#join")
    page.wait_for_selector("#status :text('Watching')")
    page.click("#to-home")

    page.route("**/invites/lookup", lambda route: route.abort())
    page.fill("#code", f"{site_api.url}/%23join%3D{table.seating['invite_code']}")
    page.click("#join")
    page.wait_for_selector("#home-notice:has-text('Trying again')")
    page.unroute("**/invites/lookup")
    page.wait_for_selector("#invite-code")
