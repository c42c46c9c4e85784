"""The web table says only what is so."""

from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from tests.api.positions import DEAL
from tests.support.client import Table

pytestmark = pytest.mark.full

OPEN, BOT = {"kind": "open"}, {"kind": "bot"}


def test_the_rematch_banner_goes_when_a_bot_takes_the_seat(site_api, visitor):
    page, table = visitor.page, site_api.create(rules={"deals": 1})
    table.play()
    rematch = Table(site_api, table.send(0, "rematch").json())
    visitor.resume(table, 1)
    page.wait_for_selector("#panel :text('A rematch is waiting for you')")

    rematch.send(0, "bots")

    page.wait_for_selector("#panel :text('with a bot in your seat')")
    assert page.locator("#rematch").count() == 0


def test_a_slow_answer_does_not_move_the_clock_but_a_wrong_device_does(site, visitor):
    page, start = visitor.page, datetime(2030, 1, 1, tzinfo=UTC)
    page.goto(site.url)
    page.wait_for_selector("#quick-start")

    def error_after(dated, arrives):
        """In seconds, after a request that is sent at `start` by the device's clock."""

        def answer(route):
            page.clock.set_fixed_time(start + timedelta(seconds=arrives))
            date = format_datetime(start + timedelta(seconds=dated), usegmt=True)
            route.fulfill(json={}, headers={"Date": date})

        page.clock.set_fixed_time(start)
        page.route("**/healthz", answer, times=1)
        return page.evaluate("""async () => {
          const { get, serviceTime } = await import("./static/api.js");
          await get("healthz");
          return (serviceTime() - Date.now()) / 1000;
        }""")

    assert error_after(dated=0, arrives=6) == pytest.approx(0, abs=1)
    assert error_after(dated=300, arrives=0) == pytest.approx(300, abs=1)
    assert error_after(dated=300, arrives=6) == pytest.approx(300, abs=1)


def test_a_deadline_that_was_put_off_is_read_again(site_api, visitor):
    page, table = visitor.page, site_api.create(scripted_deals=[DEAL], turn_seconds=600)
    visitor.resume(table, 0)
    before_the_outage = table.view(0) | {"deadline": "2020-01-01T00:00:00Z"}
    page.route(f"**{table.path}", lambda route: route.fulfill(json=before_the_outage), times=1)

    page.reload()

    page.wait_for_selector("#clock:text-matches('^(10|9|8):')")


def test_a_link_invites_only_while_there_is_a_seat(site_api, visitor):
    page, table = visitor.page, site_api.create(seats=[{}, OPEN, BOT])
    page.goto(f"{site_api.url}/#join={table.seating['invite_code']}")
    page.wait_for_selector("#home-notice:has-text('You are invited')")

    for route, words in (("bots", "is full"), ("leave", "is over")):
        assert table.send(0, route).ok
        page.reload()
        assert words in page.inner_text("#home-notice:visible")
        page.wait_for_selector("#quick-start")

    page.goto(f"{site_api.url}/#join=2222-2222")
    page.wait_for_selector("#home-notice:has-text('no longer works')")


def test_not_answering_goes_once_the_service_answers(site, visitor):
    page = visitor.page
    page.route("**/v1/**", lambda route: route.abort())
    page.goto(site.url)
    page.wait_for_selector("#home-notice:has-text('not answering')")

    page.unroute("**/v1/**")

    page.wait_for_selector("#quick-start")
    assert page.is_hidden("#home-notice")


def test_play_now_takes_the_open_form_and_shows_its_goal(site, visitor):
    page = visitor.page
    page.goto(site.url)
    page.click("#custom summary")
    page.check("#preset-nine_five_two")
    page.select_option("#option-seat1", "beginner")

    with page.expect_response("**/v1/joins") as joined:
        page.click("#quick-start")

    game = joined.value.json()["game"]
    assert game["rules"]["targets"] == "nine_five_two"
    assert [seat.get("level") for seat in game["seats"]] == [None, "beginner", "strong"]
    page.wait_for_selector("#status :text-is('Deal 1 · to 12 points')")
