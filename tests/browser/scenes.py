"""Walks a visitor through a game, for the tests that look at each thing it shows."""

import time

from tests.api.positions import DEAL

LONG_NAMES = [
    "Şehrazat Küçükkaraosmanoğlu-Büyükyıldız",
    "Wolfeschlegelsteinhausenbergerdorffwelch",
    "Maximiliana Wilhelmina de la Montemayor",
]
SEATS_WITH_LONG_NAMES = [{"kind": "human", "name": name} for name in LONG_NAMES]


def cards_held(game):
    return sum(seat["cards_held"] for seat in game["seats"])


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


def polish_game(api, **body):
    return api.create(rules={"preset": "polish", "deals": 2}, scripted_deals=[DEAL, DEAL], **body)


def first_of_each(steps):
    seen = set()
    for step in steps:
        if step not in seen:
            seen.add(step)
            yield step


def stop_the_clock(page):
    """So that the time between two presses is the test's to say, however busy the machine."""
    now = time.time()
    page.clock.install(time=now - 3600)
    page.clock.pause_at(now)
