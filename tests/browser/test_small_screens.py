"""On any screen, all that a move needs is in view with no scrolling, and nothing covers it."""

from itertools import islice, product

import pytest

from tests.browser.scenes import SEATS_WITH_LONG_NAMES, first_of_each, steps_of_seat_0
from tests.browser.visitor import STRONG_FIRST_SEAT, Visitor, before_two_gifts

pytestmark = pytest.mark.full

PHONES = [(320, 568), (390, 664), (667, 375), (844, 390)]
SCREENS = [*PHONES, (768, 954), (800, 600), (1280, 585), (1366, 625)]
# Both sides of the style sheets' breakpoints. Some of these are too small not to scroll.
SWEEP = list(product([320, 559, 560, 759, 760, 999, 1000, 1920], [320, 559, 560, 799, 800, 1200]))

HELPERS = """
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter((part) => part instanceof HTMLElement && part.checkVisibility());
  const box = (part) => part.getBoundingClientRect();
  const name = (part) => `${part.closest("[id]").id} ${part.tagName}.${part.className}`;
"""
OUT_OF_VIEW = """
  const within = (inner, outer) =>
    inner.left >= outer.left - 1 && inner.right <= outer.right + 1 &&
    inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const frame = (part) => (part.closest("#panel") ? box(part.closest("#panel")) : screen);
  return [
    ...shown("#bar button, .chip, .plate, #prompt > *, #table .card, #panel *")
      .filter((part) => !within(box(part), frame(part))),
    ...shown("#panel button, #prompt button, .chip")
      .filter((part) => part.scrollWidth > part.clientWidth),
  ].map(name);
"""
OVERLAPS = """
  const parts = ["#status > *", "#trick .card", "#last-trick *", "#panel", "#prompt > *",
    "#hand .card", ...["left", "right", "you"].map((place) => `#seat-${place} *`)].map(shown);
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return parts.flatMap((part, index) =>
    parts.slice(0, index).flatMap((other) =>
      part.flatMap((a) => other.filter((b) => meet(box(a), box(b))).map((b) => [a, b]))
        .slice(0, 1).map((pair) => pair.map(name).join(" covers "))));
"""
CLIPPED_SELECTS = """
  return shown("select").filter((select) => {
    const given = box(select).width;
    select.style.width = "max-content";
    const needed = box(select).width;
    select.style.width = "";
    return given < needed - 1 || box(select).right > innerWidth;
  }).map(name);
"""


def faults(page, screens, *checks):
    """What the checks find, on the screens where they find anything."""
    found = {}
    for width, height in screens:
        page.set_viewport_size({"width": width, "height": height})
        for check in checks:
            if parts := page.evaluate(f"() => {{ {HELPERS} {check} }}"):
                found.setdefault((width, height), []).extend(parts)
    return found


def faults_by_step(page, steps):
    return {step: faults(page, SCREENS, OUT_OF_VIEW, OVERLAPS) for step in first_of_each(steps)}


@pytest.fixture(params=["en", "tr"])
def visitor(browser, running, request):
    return running(Visitor(browser, locale=request.param))


def test_a_dealers_opening_fits(site_api, visitor):
    rules = {"first_dealer": "first_seat", "kitty_first": True, "no_trump": True}
    table = site_api.create(
        rules=rules, seats=SEATS_WITH_LONG_NAMES, hints=True, scripted_deals=[STRONG_FIRST_SEAT]
    )

    found = faults_by_step(visitor.page, islice(steps_of_seat_0(table, visitor), 3))

    assert found == {"trump": {}, "read kitty": {}, "discard": {}}


def test_a_deal_with_an_exchange_fits(site_api, visitor):
    table = before_two_gifts(site_api, seats=SEATS_WITH_LONG_NAMES, hints=True)

    found = faults_by_step(visitor.page, steps_of_seat_0(table, visitor))

    steps = "exchange", "read exchange", "read kitty", "play", "read score", "finished"
    assert found == {step: {} for step in steps}


def test_no_part_of_the_table_covers_another(site_api, browser, running):
    """At its fullest: a whole trick, the last one, a clock, and a card raised in the hand."""
    visitor = running(Visitor(browser, locale="tr"))
    page = visitor.page
    table = site_api.create(
        rules={"first_dealer": "first_seat"},
        seats=SEATS_WITH_LONG_NAMES,
        hints=True,
        turn_seconds=3600,
        scripted_deals=[STRONG_FIRST_SEAT],
    )
    table.play(until=lambda game: game.get("last_trick") and game["trick"] and game["turn"] == 0)
    visitor.resume(table, 0)
    page.wait_for_selector("#last-trick .card")
    # A whole trick is on the table only for a moment, so its missing cards are copied in.
    page.evaluate("""() => {
      const trick = document.getElementById("trick"), card = trick.firstChild;
      trick.replaceChildren(...["you", "left", "right"].map((place) =>
        Object.assign(card.cloneNode(true), { className: `from-${place}` })));
      document.querySelector("#hand button").classList.add("hinted");
    }""")

    assert faults(page, SCREENS, OUT_OF_VIEW, OVERLAPS) == {}
    assert faults(page, SWEEP, OVERLAPS) == {}


def test_the_set_ups_selects_show_their_whole_labels(site, visitor):
    visitor.page.goto(site.url)
    visitor.page.click("#custom summary")
    visitor.page.wait_for_selector("#setup select")

    assert faults(visitor.page, [SCREENS[0], SCREENS[-1]], CLIPPED_SELECTS) == {}
