"""The strong bot, hints and analyses, through a real worker."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from service.game.rules import PRESETS, Rules
from service.game.views import knowledge
from service.store import keys
from service.store.jobs import ANALYSES, TURNS, Job
from service.worker.jobs import advice
from service.worker.jobs.turns import SEARCH_MS, Turns
from service.worker.search_pool import Priority, SearchPool
from tests.api.test_redeal import MOMENTS, RULES, as_deal, real_and_twin
from tests.game.playing import random_game
from tests.support.client import Api
from tests.support.processes import API_KEY, Redis, Service, Worker, eventually, now
from tests.support.thinking import thinking_service
from tests.worker.deployment import SEAT_0_DEALS, Deployment, lease

STRONG_TABLE = [{}, {"kind": "bot", "level": "strong"}, {"kind": "bot", "level": "strong"}]
ROUTES = {"exchange": "exchanges", "trump": "trump", "discard": "discards", "play": "plays"}


@pytest.fixture(scope="module")
def parts(tmp_path_factory):
    with thinking_service(tmp_path_factory.mktemp("thinking")) as parts:
        yield parts


@pytest.fixture
def api(parts):
    with Api(parts[1].url) as client:
        yield client


def hint(table, seat):
    return table.api.get(f"{table.path}/hint", table.token(seat))


@pytest.mark.parametrize("preset", PRESETS)
def test_strong_bots_finish_a_game_without_help_from_medium(api, parts, preset):
    table = api.create(seats=STRONG_TABLE, rules={"preset": preset, "deals": 2})

    assert table.play_with_bots()["result"]["winners"]
    assert "medium moves" not in parts[2].output.read_text()


@pytest.mark.skipif(not Path("/proc").exists(), reason="reads /proc")
def test_only_the_worker_loads_the_compiler(parts):
    _, service, worker = parts
    master = service.process.pid
    web = Path(f"/proc/{master}/task/{master}/children").read_text().split()[0]

    assert "llvmlite" in Path(f"/proc/{worker.process.pid}/maps").read_text()
    assert "llvmlite" not in Path(f"/proc/{web}/maps").read_text()


def test_every_hint_is_a_move_that_the_game_accepts(api):
    decks, _ = real_and_twin((2, "exchange", 0), 0)[0]
    table = api.create(hints=True, rules=RULES, scripted_deals=[as_deal(decks[0])])
    game, phases = table.play(lambda game: game["deal"] == 2), set()

    while len(game["trick"]) < 2:
        seat, phase = game["turn"], game["phase"]
        body = hint(table, seat).json()
        options = body.pop("options", [])
        if phase == "play":
            legal = table.view(seat)["you"]["legal_cards"]
            assert {option["card"] for option in options} == set(legal)
        else:
            assert len(options) == (4 if phase == "trump" else 0)
        assert all(0 <= option["expected_tricks"] <= 16 for option in options)
        response = table.send(seat, ROUTES[phase], body)
        assert response.status_code == 200, response.text
        game = response.json()
        phases.add(phase)
    assert phases == set(ROUTES)


@pytest.mark.parametrize("moment", MOMENTS, ids=str)
def test_redealing_the_hidden_cards_never_changes_a_hint(api, moment):
    def hint_in(decks, moves):
        table = api.create(hints=True, rules=RULES, scripted_deals=list(map(as_deal, decks)))
        for move in moves:
            assert table.send(*move).ok
        return table.view()["turn"], hint(table, table.view()["turn"]).json()

    seat, _ = hint_in(*real_and_twin(moment, None)[0])
    real, twin = real_and_twin(moment, seat)

    assert "code" not in (first := hint_in(*real))[1]
    assert hint_in(*twin) == first


def test_a_hint_is_for_the_seat_on_turn_in_a_game_with_hints(api):
    table = api.create(hints=True, rules={"first_dealer": "first_seat"})
    waiting = api.create(hints=True, seats=[{}, {}, {"kind": "open"}])
    without = api.create(rules={"first_dealer": "first_seat"})

    refused = [hint(table, 1), hint(table, None), hint(waiting, 0), hint(without, 0)]

    codes = [response.json()["code"] for response in refused]
    assert codes == ["not_your_turn", "forbidden", "wrong_phase", "forbidden"]


def test_an_analysis_judges_each_play_and_is_computed_once(api, parts):
    redis, service, worker = parts
    table = api.create(rules={"deals": 2, "twelve_wins": False})
    path = f"{table.path}/deals/1/analysis"
    assert api.get(path, table.token(0)).json()["code"] == "deal_not_finished"
    table.play(lambda game: game["deal"] == 2)

    def ask(token):
        with Api(service.url) as client:
            return client.get(path, token).json()

    with ThreadPoolExecutor() as pool:
        analysis, *others = pool.map(ask, [table.spectator, table.token(1), API_KEY])

    played = [(e["seat"], e["card"]) for e in table.events() if e["type"] == "card_played"]
    assert others == [analysis, analysis]
    assert [(play["seat"], play["card"]) for play in analysis["plays"]] == played
    assert all(p["tricks_lost"] == 0 for p in analysis["plays"] if p["card"] == p["best_card"])
    for seat in analysis["seats"]:
        lost = sum(p["tricks_lost"] for p in analysis["plays"] if p["seat"] == seat["seat"])
        assert seat["tricks_lost"] == pytest.approx(lost)
    assert sum(seat["tricks_lost"] for seat in analysis["seats"]) > 0  # the play was random

    worker.process.send_signal(signal.SIGSTOP)
    try:
        assert ask(table.spectator) == analysis
    finally:
        worker.process.send_signal(signal.SIGCONT)
    assert redis.client.pttl(keys.of_game(table.id)[2]) > 0


def test_turns_go_ahead_of_hints_and_hints_of_analyses_and_late_searches_are_dropped(parts):
    game = next(random_game(Rules(), seed=0)).after
    known, searches, order = knowledge(game, game.turn), SearchPool(threads=1), []
    late = searches.advise(Priority.TURN, known, Random(0), seconds=0)
    for priority in reversed(Priority):
        future = searches.advise(priority, known, Random(0))
        future.add_done_callback(lambda _, priority=priority: order.append(priority))

    searches.start()

    eventually(lambda: len(order) == 3, seconds=120)
    assert order == [Priority.TURN, Priority.HINT, Priority.ANALYSIS]
    assert late.cancelled()


def test_medium_moves_for_a_search_that_overruns(api, parts):
    redis, _, worker = parts
    worker.process.send_signal(signal.SIGSTOP)
    try:
        table = api.create(seats=STRONG_TABLE[::-1], rules={"first_dealer": "first_seat"})
        due = redis.client.zscore(keys.jobs(TURNS, keys.bucket_of(table.id)), table.id)
        eventually(lambda: now() > due + SEARCH_MS)
    finally:
        worker.process.send_signal(signal.SIGCONT)

    table.wait_for(lambda game: game["turn"] == 2)
    assert "the search overran, so medium moves" in worker.output.read_text()


@pytest.mark.full  # the hint waits eight seconds
def test_with_no_search_medium_moves_and_a_hint_is_unavailable(running, tmp_path):
    settings = {"REDIS_URL": running(Redis(tmp_path)).url, "THREE58_BOT_DELAY_MS": 0}
    worker = running(Worker(tmp_path, **settings))
    api = running(Api(running(Service(tmp_path, **settings)).url))
    table = api.create(seats=STRONG_TABLE, hints=True)

    table.play_with_bots(lambda game: game["seats"][0]["cards_held"] < 15 and game["turn"] == 0)

    assert "the search is not ready, so medium moves" in worker.output.read_text()
    assert hint(table, 0).json()["code"] == "unavailable"


def test_a_worker_that_cannot_search_drops_a_request_for_advice(running, tmp_path):
    site = running(Deployment(tmp_path))
    table, store = site.api.create(rules={"deals": 1}), site.store()
    table.play()
    store.jobs.schedule(ANALYSES, f"{table.id}:1")
    (job,) = lease(store, ANALYSES, table.id, now() + 1)

    advice.answer(store, SearchPool(0), job)

    assert site.jobs(ANALYSES, table.id) == {}


@pytest.mark.usefixtures("parts")  # which has compiled the search
def test_a_slow_write_holds_up_no_other_search(running, tmp_path):
    site, searches, let_go = running(Deployment(tmp_path)), SearchPool(1), threading.Event()
    searches.start()
    assert searches.ready.wait(120)
    slow, other = (site.api.create(seats=STRONG_TABLE[::-1], rules=SEAT_0_DEALS) for _ in "ab")
    store = site.store()
    append, turns = store.events.append, Turns(store, searches)
    store.events.append = lambda id, *rest: (id != slow.id or let_go.wait(30)) and append(id, *rest)

    for table in (slow, other):
        turns.take(Job(TURNS, table.id, 0))

    other.wait_for(lambda game: "trump" in game, seconds=10)
    assert "trump" not in slow.view()
    let_go.set()
    slow.wait_for(lambda game: "trump" in game)
