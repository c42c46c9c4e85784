"""The sandbox's clock, skips and faults."""

from datetime import datetime
from email.utils import parsedate_to_datetime
from itertools import pairwise

import pytest
import requests
from requests.exceptions import ChunkedEncodingError

from tests.api.positions import flaws, outcome
from tests.api.seats import BOT, OPEN, seats, types
from tests.support.client import new_key
from tests.support.receiver import Receiver
from tests.support.sandbox import Sandbox, SandboxApi
from tests.support.streams import Stream
from tests.worker.deployment import ONE_HUMAN, SEAT_0_DEALS
from tests.worker.test_breaks import operate
from three58.api.i18n import SENTENCES
from three58.features.webhooks.delivery import RETRY_SECONDS


def seconds(text):
    return datetime.fromisoformat(text).timestamp()


def times_of(table, kind):
    return [seconds(event["at"]) for event in table.events() if event["type"] == kind]


def test_each_turn_that_falls_due_times_out_at_its_own_time(sandbox):
    slow, fast = (sandbox.create(turn_seconds=each) for each in (3_600, 1_200))

    now = seconds(sandbox.advance(36_000))

    for table, turn in ((slow, 3_600), (fast, 1_200)):
        times = times_of(table, "deal_started") + times_of(table, "turn_timed_out")
        gaps = [later - earlier for earlier, later in pairwise(times)]
        assert len(gaps) == 36_000 // turn
        assert all(turn <= gap < 1.1 * turn for gap in gaps)
        assert times[-1] <= now < seconds(table.view()["deadline"])


def test_answers_are_dated_by_the_moved_time(sandbox):
    now = seconds(sandbox.advance(3_600))

    dated = parsedate_to_datetime(sandbox.get("/healthz").headers["Date"])

    assert dated.timestamp() == pytest.approx(now, abs=60)


def test_a_jump_is_no_outage_and_the_worker_goes_on_by_the_new_time(sandbox):
    table = sandbox.create(turn_seconds=600)
    deadline = table.view()["deadline"]

    sandbox.advance(598)

    table.wait_for(lambda game: "trump" in game)
    assert 0 <= times_of(table, "turn_timed_out")[0] - seconds(deadline) < 10  # an outage gives 15


def test_only_a_seat_with_an_open_stream_stays_connected(sandbox):
    streaming, silent = (sandbox.create(away_seconds=100, rules=SEAT_0_DEALS) for _ in "ab")
    with Stream(sandbox.url, streaming, 0):
        silent.view(0)

        sandbox.advance(300)

        assert [seats(table.view(), "away")[0] for table in (streaming, silent)] == [None, True]


def test_pauses_retries_results_and_retention_keep_to_the_moved_time(tmp_path, running):
    receiver = running(Receiver(500))
    settings = {"THREE58_BOT_DELAY_MS": 60_000, "THREE58_RETENTION_DAYS": 6}
    settings |= receiver.settings | {"THREE58_WEBHOOK_EVENTS": "game.finished"}
    sandbox = running(SandboxApi(running(Sandbox(tmp_path, **settings))))
    sandbox.advance(10 * 86_400)
    table = sandbox.create(seats=ONE_HUMAN[::-1], rules=SEAT_0_DEALS | {"deals": 1})

    sandbox.advance(60)
    assert types(table, 5) == ["trump_named"]

    sandbox.skip(table, "finished")
    sandbox.advance(5 * 86_400)
    assert len(receiver.attempts(table.id)) == 1 + len(RETRY_SECONDS)
    (result,) = sandbox.get("/v1/results", sandbox.api_key).json()["results"]
    assert result["id"] == table.id

    sandbox.advance(86_400)
    assert sandbox.get(table.path, sandbox.api_key).status_code == 404


def test_a_skip_stops_where_the_phase_next_begins_even_among_bots(sandbox):
    stops = {}
    for until in ("trump", "play", "exchange"):
        table = sandbox.create(seats=[{}, BOT, BOT], deal_seed="a", rules=SEAT_0_DEALS)
        game = sandbox.skip(table, until)
        stops[game["phase"]] = game["deal"], game["trick"], "turn_timed_out" in types(table)

    assert stops == {"trump": (2, [], False), "play": (1, [], False), "exchange": (2, [], False)}


def test_a_skip_reaches_a_chosen_return(sandbox):
    table = sandbox.create(rules={"preset": "polish"}, deal_seed="a")

    game = sandbox.skip(table, "return")

    assert game["phase"] == "return"
    assert table.view(game["turn"])["you"]["return_due"]


@pytest.mark.parametrize(
    ("until", "rules"),
    [
        ("return", {"deals": 3}),
        ("exchange", {"deals": 3, "exchange": "none"}),
        ("exchange", {"deals": 1}),
        ("break", {"deals": 2}),
        ("trump", {"deals": 1}),  # it has begun already, and will not again
    ],
)
def test_a_skip_to_a_phase_that_will_not_come_says_so_and_makes_no_move(sandbox, until, rules):
    table = sandbox.create(rules=rules)
    before = table.view()

    refused = sandbox.control(f"games/{table.id}/skip", {"until": until})

    assert outcome(refused) == (409, "wrong_phase")
    assert (
        f"would end before the next {SENTENCES['en']['phases'][until]}," in refused.json()["detail"]
    )
    assert table.view() == before


def test_a_skip_stops_at_the_next_break_and_ends_those_on_its_way(sandbox):
    rules = {"deals": 5, "twelve_wins": False}
    table = sandbox.create(seats=[{}, BOT, BOT], break_seconds=300, rules=rules)

    stops = [sandbox.skip(table, until) for until in ("break", "break", "play", "finished")]

    assert [game["deal"] for game in stops] == [1, 2, 3, 5]
    assert ["break_until" in game for game in stops] == [True, True, False, False]
    assert types(table).count("break_started") == 4


def test_neither_a_skip_nor_the_clock_releases_a_hold(sandbox):
    rules = {"deals": 2, "twelve_wins": False}
    table = sandbox.create(hold="each_deal", break_seconds=10, turn_seconds=600, rules=rules)

    def refusal(until):
        before = table.view()
        refused = sandbox.control(f"games/{table.id}/skip", {"until": until})
        sandbox.advance(3_600 if before.get("held") else 0)
        assert table.view() == before
        return outcome(refused)

    assert refusal("play") == (409, "wrong_phase")
    operate(table, "release")
    assert refusal("finished") == (409, "wrong_phase")  # it would be held on the way
    operate(table, "hold")
    assert refusal("break") == (409, "paused")
    operate(table, "release")
    assert sandbox.skip(table, "break")["held"]
    assert refusal("trump") == (409, "wrong_phase")
    operate(table, "release")
    assert sandbox.skip(table, "finished")["deal"] == 2


def test_a_skip_is_refused_where_a_move_would_be(sandbox):
    short, waiting = sandbox.create(rules={"deals": 1}), sandbox.create(seats=[{}, {}, OPEN])
    paused = sandbox.create(offers=True, seats=[{}, BOT, BOT], rules=SEAT_0_DEALS)
    paused.send(0, "offers", {"kind": "pause"})

    assert [sandbox.skip(short, "finished")["phase"] for _ in range(2)] == ["finished"] * 2
    assert [
        outcome(sandbox.control(f"games/{game_id}/skip", {"until": "play"}))
        for game_id in (short.id, waiting.id, paused.id, "0" * 22, "nonsense")
    ] == [(409, "game_over"), (409, "wrong_phase"), (409, "paused"), *[(404, "game_not_found")] * 2]


def test_refusals_are_met_in_turn_by_their_own_game_and_carry_nothing_out(sandbox):
    table, other = sandbox.create(), sandbox.create()
    sandbox.fault("nameTrump", "rate_limited", count=2, game_id=table.id)
    sandbox.fault("nameTrump", "unavailable", game_id=table.id)
    sandbox.fault("nameTrump", "internal_error", game_id=table.id)
    assert other.send(*other.next_move()).ok
    assert sandbox.session.options(f"{sandbox.url}{table.path}/trump").ok

    answers = [table.send(*table.next_move()) for _ in range(5)]

    assert [(each.status_code, each.headers.get("Retry-After")) for each in answers] == [
        *[(429, "1")] * 2,
        (503, "1"),
        (500, None),
        (200, None),
    ]
    assert types(table, 5) == ["trump_named"]


def test_a_count_of_nought_withdraws_faults(sandbox):
    table = sandbox.create()
    sandbox.fault("getGame", "unavailable", count=9, game_id=table.id)

    sandbox.fault("getGame", "unavailable", count=0)

    assert table.view()


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        ("lost_reply", requests.ConnectionError),
        ("cut_stream", ChunkedEncodingError),
    ],
)
def test_a_move_whose_answer_is_lost_was_made(sandbox, sandbox_server, fault, error):
    table, key, logged = sandbox.create(), new_key(), sandbox_server.output.read_text()
    move = table.next_move()
    sandbox.fault("nameTrump", fault)

    with pytest.raises(error):
        table.send(*move, key=key)

    assert table.send(*move, key=key).headers["Idempotent-Replayed"] == "true"
    assert sandbox_server.output.read_text() == logged


@pytest.mark.parametrize("after", [0, 5], ids=["with events to send", "with none"])
def test_a_cut_stream_breaks_off_and_the_next_is_whole(sandbox, after):
    table = sandbox.create()
    sandbox.fault("streamEvents", "cut_stream")

    with (
        Stream(sandbox.url, table, after=after) as cut,
        pytest.raises(ChunkedEncodingError),
    ):
        cut.rest()

    with Stream(sandbox.url, table) as whole:
        assert whole.take(5) == table.events()


@pytest.mark.parametrize(
    ("route", "body", "pointer"),
    [
        ("clock", {"advance_seconds": -1}, "/advance_seconds"),
        ("clock", {"advance_seconds": 10**12}, "/advance_seconds"),
        ("clock", {"advance_second": 1}, "/advance_second"),
        (f"games/{'0' * 22}/skip", {"until": "waiting"}, "/until"),
        ("faults", {"operation": "playcard", "fault": "lost_reply"}, "/operation"),
        ("faults", {"operation": "advanceClock", "fault": "lost_reply"}, "/operation"),
        ("faults", {"operation": "playCard", "fault": "slow"}, "/fault"),
        ("faults", {"operation": "createGame", "fault": "lost_reply", "game_id": "a"}, "/game_id"),
    ],
)
def test_a_mistake_is_named(sandbox, route, body, pointer):
    assert pointer in flaws(sandbox.control(route, body))
