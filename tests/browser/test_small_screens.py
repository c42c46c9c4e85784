"""On a phone, either way up, all that a move needs is in view with no scrolling."""

from itertools import islice

import pytest

from tests.browser.visitor import STRONG_FIRST_SEAT, Visitor, before_two_gifts

pytestmark = pytest.mark.full

SCREENS = [(320, 568), (390, 664), (667, 375), (844, 390)]
OUT_OF_VIEW = """() => {
  const parts = "#bar button, .chip, .plate, #prompt > *, #hand .card, #trick .card, #panel *";
  const within = (inner, outer) =>
    inner.left >= outer.left - 1 && inner.right <= outer.right + 1 &&
    inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  return [...document.querySelectorAll(parts)]
    .filter((part) => part instanceof HTMLElement && part.checkVisibility())
    .filter((part) => {
      const frame = part.closest("#panel")?.getBoundingClientRect() ?? screen;
      return !within(part.getBoundingClientRect(), frame);
    })
    .map((part) => `${part.tagName}#${part.id}.${part.className}`);
}"""


def steps_of_seat_0(table, visitor):
    """Plays to the end, and stops at each thing that the seat is shown."""
    visitor.resume(table, 0)
    for _ in range(5_000):
        if step := visitor.step_due():
            yield step
            if step == "finished":
                return
            visitor.take(step)
        elif table.view().get("turn", 0) != 0:
            table.send(*table.next_move())
        else:
            visitor.page.wait_for_timeout(15)


def out_of_view(visitor, steps):
    """For the first of each kind of step, what does not fit, on the screens where it does not."""
    found = {}
    for step in steps:
        if step not in found:
            found[step] = {}
            for width, height in SCREENS:
                visitor.page.set_viewport_size({"width": width, "height": height})
                if parts := visitor.page.evaluate(OUT_OF_VIEW):
                    found[step][width, height] = parts
    return found


@pytest.fixture(params=["en", "tr"])
def visitor(browser, running, request):
    return running(Visitor(browser, locale=request.param))


def test_a_dealers_opening_fits(site_api, visitor):
    rules = {"first_dealer": "first_seat", "kitty_first": True}
    table = site_api.create(rules=rules, hints=True, scripted_deals=[STRONG_FIRST_SEAT])

    found = out_of_view(visitor, islice(steps_of_seat_0(table, visitor), 3))

    assert found == {"trump": {}, "read kitty": {}, "discard": {}}


def test_a_deal_with_an_exchange_fits(site_api, visitor):
    table = before_two_gifts(site_api, hints=True)

    found = out_of_view(visitor, steps_of_seat_0(table, visitor))

    steps = "exchange", "read exchange", "read kitty", "play", "read score", "finished"
    assert found == {step: {} for step in steps}
