"""The JavaScript SDK within a browser's own limits."""

from urllib.parse import urlsplit

import pytest

from tests.browser.visitor import FOR_ANYONE
from tests.clients.wire import Wire
from tests.support.client import Api
from tests.support.processes import Standalone

pytestmark = pytest.mark.full

OPEN = """async ([url, seat]) => {
  const { Client } = await import("/static/sdk/index.js");
  window.table = await new Client({ url, silenceMs: 600_000 }).resume(seat);
}"""
LIVE = "table.state === 'live'"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    settings = FOR_ANYONE | {"THREE58_CORS_ORIGINS": "*"}
    with Standalone(tmp_path_factory.mktemp("site"), **settings) as server:
        yield server


@pytest.fixture
def wire(site, running):
    """Its port makes it another origin."""
    return running(Wire(urlsplit(site.url).port))


@pytest.fixture
def game(site, running):
    table = running(Api(site.url)).create(rules={"first_dealer": "first_seat"})
    table.play(until=lambda game: game["phase"] == "play")
    return table


def opened(page, site, wire, game, seat):
    page.goto(f"{site.url}/healthz")
    page.evaluate(OPEN, [wire.url, {"id": game.id, "token": game.token(seat)}])
    page.wait_for_function(LIVE)
    return page


def play(page):
    """Play a card, and say whether it was on the table before anything was awaited."""
    return page.evaluate("""async () => {
      const [card] = (await table.nextTurn()).you.legal_cards;
      const made = table.play(card);
      const shown = table.preview.trick.at(-1).card === card;
      await made;
      return shown;
    }""")


def test_eight_tabs_play_and_a_move_from_another_origin_is_one_request(visitor, site, wire, game):
    context = visitor.page.context
    tabs = [opened(context.new_page(), site, wire, game, n % 3) for n in range(8)]

    for _ in range(6):
        assert play(tabs[game.view()["turn"]])

    for tab in tabs:
        tab.wait_for_function(f"table.game.version === {game.view()['version']}")
    sent = b"".join(wire.sent)
    assert sent.count(f"POST {game.path}/plays ".encode()) >= 6
    # The first move may not yet ask for a short answer, whose header needs a preflight of its own.
    assert sent.count(f"OPTIONS {game.path}/plays ".encode()) <= 2


def test_reconnecting_gets_past_a_pool_of_dead_connections(visitor, site, wire, game):
    page = opened(visitor.page, site, wire, game, game.view()["turn"])
    wire.delay = 0.05
    page.evaluate("Promise.all([1, 2, 3, 4, 5].map(n => table.request('GET', `?n=${n}`)))")
    assert len(wire.sent) >= 6
    wire.freeze()

    page.evaluate("table.reconnect()")

    assert play(page)
    page.wait_for_function(LIVE)
