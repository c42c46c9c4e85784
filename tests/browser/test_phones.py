"""The web table on phones whose link is slow, and sometimes gone."""

from urllib.parse import urlsplit

import pytest

from tests.api.positions import DEAL, OPENING
from tests.browser.scenes import cards_held
from tests.browser.visitor import PHONE, Visitor
from tests.clients.wire import Wire

pytestmark = pytest.mark.full

RULES = {"twelve_wins": False, "exchange": "none", "deals": 4}
NAMES = ["Ali", "Bora", "Cem"]
RESULT_ROWS = """() => [...document.querySelectorAll("#panel tbody tr")].map((row) =>
  [...row.querySelectorAll("td")].map((cell) => Number(cell.textContent.replace("−", "-"))))"""


@pytest.fixture
def sit(sandbox, browser, running):
    """`sit(table, seat)` gives a phone, with a `wire` of its own."""

    def sit(table, seat):
        phone = running(Visitor(browser, **PHONE))
        phone.wire = running(Wire(urlsplit(sandbox.url).port))
        phone.page.goto(f"{phone.wire.url}/#seat={table.id}.{table.token(seat)}")
        phone.page.wait_for_selector("#seat-you .plate")
        return phone

    return sit


def check_result(phone, table, deal):
    phone.page.wait_for_selector(f"#panel h2:text-is('Deal {deal} is over')")
    sheet = table.view()["score_sheet"][:deal]
    assert phone.page.evaluate(RESULT_ROWS) == [
        [sheet[-1][column][seat] for column in ("tricks", "targets", "points")]
        + [sum(row["points"][seat] for row in sheet)]
        for seat in range(3)
    ]


def offer_an_end(asker, friend):
    asker.press("#open-offers")
    asker.press("#offer-end")
    friend.press("#accept-offer")


def test_three_phones_each_see_every_result_though_one_loses_signal(sandbox, sit):
    clock = {"turn_seconds": 600, "away_after_timeouts": 1, "break_seconds": 300}
    seats = [{"name": name} for name in NAMES]
    table = sandbox.create(
        rules=RULES, scripted_deals=[DEAL] * 3, seats=seats, offers=True, **clock
    )
    table.play(until=lambda game: cards_held(game) == 3)
    phones = ali, bora, cem = [sit(table, seat) for seat in range(3)]
    for phone in phones:
        phone.wire.delay = 0.15  # each way

    for held in 2, 1, 0:
        phones[table.view()["turn"]].take("play")
        table.wait_for(lambda game, held=held: cards_held(game) == held)
    for phone in phones:
        check_result(phone, table, 1)
        phone.press("#ready")
    bora.press("#trump-hearts")
    table.wait_for(lambda game: game["phase"] == "discard")
    table.play(until=lambda game: game["turn"] == 2)

    offer_an_end(ali, bora)
    cem.page.wait_for_selector("#accept-offer")
    with cem.wire.tunnel("dropped"):
        cem.page.wait_for_selector("#offline")
        ali.page.wait_for_selector("#banner :text('Waiting for Cem')")
        ali.time_texts("#toast p")
        sandbox.advance(601)
        assert ali.time_shown("ended the offer") > 3500
        sandbox.skip(table, "break")
        for phone in ali, bora:
            check_result(phone, table, 2)
            phone.press("#ready")
        ali.play_until("play")  # once a bot has made Cem's opening moves
        offer_an_end(ali, bora)
        ali.page.wait_for_selector("#banner :text('Waiting for Cem (away).')")

    check_result(cem, table, 2)
    cem.press("#accept-offer")
    cem.play_until("finished")
    for phone in phones:
        phone.page.wait_for_selector("#panel :text('The players agreed to stop')")
        assert [each for each in phone.errors if "net::" not in each] == []


def test_a_tap_in_a_tunnel_shows_at_once_and_a_refusal_puts_it_back(sandbox, sit):
    table = sandbox.create(scripted_deals=[DEAL])
    for move in OPENING:
        table.send(*move)
    phone = sit(table, 1)
    page = phone.page

    def tap_in_a_tunnel():
        page.tap("#card-H7", position={"x": 8, "y": 20})
        assert page.locator("#trick [data-card='H7']").count() == 1
        assert "H7" not in phone.hand()

    with phone.wire.tunnel("dropped"):
        tap_in_a_tunnel()
        assert sandbox.post(f"{table.path}/hold", token=sandbox.api_key).ok
    page.wait_for_selector("#card-H7")
    assert page.locator("#trick .card").count() == 0

    assert sandbox.post(f"{table.path}/release", token=sandbox.api_key).ok
    page.wait_for_selector("#card-H7.legal")
    page.wait_for_selector("#offline", state="hidden")
    with phone.wire.tunnel("frozen"):
        tap_in_a_tunnel()
        page.wait_for_selector("#offline", timeout=10_000)  # long before the stream is missed
    table.wait_for(lambda game: game["trick"] == [{"seat": 1, "card": "H7"}])
    page.wait_for_selector("#offline", state="hidden")
