"""On any screen, all that a move needs is in view with no scrolling, and nothing covers it."""

from itertools import islice, product

import pytest

from tests.api.positions import DEAL, OPENING, play
from tests.browser.scenes import (
    LONG_NAMES,
    SEATS_WITH_LONG_NAMES,
    first_of_each,
    polish_game,
    steps_of_seat_0,
)
from tests.browser.visitor import LANGUAGES, STRONG_FIRST_SEAT, Visitor, before_two_gifts
from three58.api.i18n import SENTENCES

pytestmark = pytest.mark.full

PHONES = [(320, 568), (360, 640), (390, 664), (667, 375), (844, 390)]
SCREENS = [*PHONES, (768, 954), (800, 600), (1024, 768), (1280, 585), (1366, 625)]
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
# Only text with a long name in it may be cut short, and some of the name must be left.
CLIPPED_TEXT = (
    f"const longNames = {LONG_NAMES};"
    + """
  const texts = shown("body *:not(.unseen, .unseen *, .review-spoken, option)")
    .flatMap((part) => [...part.childNodes])
    .filter((node) => node instanceof Text && node.data.trim());
  return texts.filter((text) => {
    const range = new Range();
    range.selectNode(text);
    const { left, right, bottom } = range.getBoundingClientRect();
    for (let part = text.parentElement; part; part = part.parentElement) {
      const { overflowX, overflowY, textOverflow, webkitLineClamp } = getComputedStyle(part);
      const frame = box(part);
      // A button's or a cell's words must stay inside it, although nothing cuts them off.
      const holds = overflowX !== "visible" || part.matches("body, button, td, th");
      if (!holds) continue;
      const shortens = textOverflow === "ellipsis" || webkitLineClamp !== "none";
      if (shortens && longNames.some((long) => text.data.includes(long))) return frame.width < 60;
      if (left < frame.left - 1 || right > frame.right + 1) return true;
      if (overflowY === "hidden" && bottom > frame.bottom + 2) return true;
      if (overflowY === "auto") return false; // the rest is reached by scrolling
    }
  }).map((text) => `${name(text.parentElement)} cuts ${text.data}`);
"""
)
CLIPPED_SELECTS = """
  return shown("select").filter((select) => {
    const given = box(select).width;
    select.style.width = "max-content";
    const needed = box(select).width;
    select.style.width = "";
    return given < needed - 1 || box(select).right > innerWidth;
  }).map(name);
"""
MENTION_RECAP = """async () => {
  const { clearNotices, toast } = await import("./static/notices.js");
  const { t } = await import("./static/i18n.js");
  clearNotices();
  toast(t("recap.brief"));
}"""


def faults(page, screens, *checks, with_notices=False):
    """What the checks find, on the screens where they find anything.

    Notices are hidden unless asked for, since in most scenes chance decides whether one is up.
    """
    found, calls = {}, ", ".join(f"(() => {{ {check} }})()" for check in checks)
    display = "" if with_notices else "none"
    page.locator("#toast").evaluate("(strip, to) => { strip.style.display = to; }", display)
    for width, height in screens:
        page.set_viewport_size({"width": width, "height": height})
        if parts := page.evaluate(f"() => {{ {HELPERS} return [{calls}].flat(); }}"):
            found[width, height] = parts
    return found


def faults_by_step(page, steps):
    return {
        step: faults(page, SCREENS, OUT_OF_VIEW, OVERLAPS, CLIPPED_TEXT)
        for step in first_of_each(steps)
    }


@pytest.fixture(params=LANGUAGES)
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


def test_ordinary_names_and_the_largest_gifts_are_shown_whole(site_api, visitor):
    """Only a long name may be cut short, so a long one hides the faults of an ordinary one."""
    page, found = visitor.page, {}
    seats = [{"name": name} for name in ("Małgorzata", "Александър", "Abdurrahman")]
    rules = {"twelve_wins": False, "deals": 2}
    settings = {"hints": True, "offers": True, "break_seconds": 300, "reactions": ["oops"]}
    table = site_api.create(rules=rules, seats=seats, scripted_deals=[DEAL, DEAL], **settings)

    def look(scene, ready, *checks):
        page.wait_for_selector(ready)
        found[scene] = faults(page, SCREENS, CLIPPED_TEXT, *checks)

    for move in (*OPENING, play(1, "DA"), play(2, "D6"), play(0, "D9")):
        table.send(*move)
    game = table.play(until=lambda game: game["turn"] == 0)
    visitor.resume(table, 0)
    look("last trick", "#last-trick .card", OUT_OF_VIEW, OVERLAPS)
    longest = max(SENTENCES[page.evaluate("navigator.language")]["reasons"].values(), key=len)
    hint = {
        "card": table.view(game["turn"])["you"]["legal_cards"][0],
        "reason": {"detail": longest},
    }
    page.route("**/hint", lambda route: route.fulfill(json=hint))
    page.click("#hint")
    look("hint", "#prompt .reason", OUT_OF_VIEW, OVERLAPS)
    table.play(until=lambda game: game["phase"] == "break")
    page.reload()
    look("break", "#ready", OUT_OF_VIEW, OVERLAPS)
    page.click("#open-scores")
    look("sheet", "#review-replay-1")
    page.keyboard.press("Escape")
    page.click("#ready")
    for seat in 1, 2:
        table.send(seat, "ready")
    look("gifts", "#confirm", OUT_OF_VIEW, OVERLAPS)
    visitor.take("exchange")
    look("recap", "#continue", OUT_OF_VIEW, OVERLAPS)

    assert {scene: parts for scene, parts in found.items() if parts} == {}


def test_a_polish_game_with_a_bank_and_offers_fits(site_api, visitor):
    page, clock = visitor.page, {"turn_seconds": 3600, "bank_seconds": 600}
    table = polish_game(site_api, seats=SEATS_WITH_LONG_NAMES, hints=True, offers=True, **clock)
    visitor.resume(table, 0)
    found = {}

    def look(scene, ready, *checks):
        page.wait_for_selector(ready)
        found[scene] = faults(page, SCREENS, CLIPPED_TEXT, *checks)

    look("contracts", "#trump-misere", OUT_OF_VIEW, OVERLAPS)
    table.send(0, "misere")
    table.send(0, "discards", {"cards": DEAL["kitty"]})
    table.send(0, "plays", {"card": "CA"})
    page.reload()
    look("misère", "#seat-left [data-absence] #clock", OUT_OF_VIEW, OVERLAPS)
    page.evaluate(MENTION_RECAP)
    found["notice"] = faults(page, PHONES, CLIPPED_TEXT, OUT_OF_VIEW, OVERLAPS, with_notices=True)
    table.send(1, "offers", {"kind": "end"})
    look("offer", "#accept-offer", OVERLAPS)

    page.goto("about:blank")
    while (game := table.view())["deal"] == 1:
        card = table.view(game["turn"])["you"]["legal_cards"][0]
        table.send(game["turn"], "plays", {"card": card})
    table.send(1, "trump", {"suit": "hearts"})
    table.send(1, "exchanges", {"gifts": [{"to_seat": 0, "cards": ["H2", "D5"]}]})
    table.send(2, "exchanges", {"gifts": []})
    page.goto(site_api.url)
    look("return", "#confirm", OUT_OF_VIEW, OVERLAPS)
    page.click("#open-scores")
    page.click("#review-replay-1")
    look("replay", ".review-board")

    assert {scene: parts for scene, parts in found.items() if parts} == {}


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

    assert faults(page, SCREENS, OUT_OF_VIEW, OVERLAPS, CLIPPED_TEXT) == {}
    assert faults(page, SWEEP, OVERLAPS) == {}


def test_the_set_ups_selects_show_their_whole_labels(site, visitor):
    visitor.page.goto(site.url)
    visitor.page.click("#custom summary")
    visitor.page.wait_for_selector("#setup select")

    assert faults(visitor.page, [SCREENS[0], SCREENS[-1]], CLIPPED_SELECTS, CLIPPED_TEXT) == {}


def test_the_contracts_page_keeps_authorize_on_a_phone(site, browser, running):
    page = running(Visitor(browser, viewport={"width": 320, "height": 568})).page
    page.goto(f"{site.url}/docs")

    box = page.locator("button.authorize").bounding_box()

    assert 0 <= box["x"] <= 320 - box["width"]
