"""The strong bot, hints and analyses, through a real worker."""

import signal
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from tests.api.test_redeal import MOMENTS, RULES, real_and_twin
from tests.game.playing import random_game, random_secret
from tests.game.positions import cards
from tests.operations.test_seeing import scrape
from tests.records.recording import cut, honest
from tests.support.client import Api
from tests.support.deals import as_deal
from tests.support.presets import on_each_preset
from tests.support.processes import API_KEY, Redis, Service, Worker, eventually, now
from tests.support.stored import KEYS, queue_of
from tests.support.thinking import thinking_service
from tests.worker.deployment import SEAT_0_DEALS, Deployment, lease
from three58.bots import medium, search_pool, strong
from three58.bots.positions import Position, examine
from three58.bots.search_pool import Priority, SearchPool
from three58.bots.strong import search
from three58.bots.strong.trials import Estimate, Gap
from three58.features.advice import answering as advice
from three58.features.advice.analysis import Judgement, analysis, judge
from three58.features.advice.decisions import decisions
from three58.features.turns import LEASE_MS, Turns
from three58.game.cards import DECK
from three58.game.commands import Discard, NameContract, PlayCard
from three58.game.contracts import MISERE
from three58.game.decide import decide
from three58.game.evolve import replay
from three58.game.rules import PRESETS, Rules
from three58.game.state import Game
from three58.store.jobs import ANALYSES, REPORT_FRESH_MS, TURNS, Job
from three58.table.people import NO_PEOPLE
from three58.table.views import knowledge, record_view

STRONG_TABLE = [{}, {"kind": "bot", "level": "strong"}, {"kind": "bot", "level": "strong"}]
ROUTES = {"exchange": "exchanges", "trump": "trump", "discard": "discards", "play": "plays"}
LONG_SPADES = DECK[::-1]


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


@on_each_preset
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
        assert body.pop("reason")["detail"]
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

    assert "reason" in (first := hint_in(*real))[1]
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
    redis.client.hset(KEYS.of_game(table.id).advice, "2:analysis:1", "1 {}")  # release 2.0's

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
        lost += sum(d["points_lost"] for d in analysis["decisions"] if d["seat"] == seat["seat"])
        assert seat["points_lost"] == pytest.approx(lost)
    assert [each["phase"] for each in analysis["decisions"]] == ["trump", "discard"]
    assert sum(seat["tricks_lost"] for seat in analysis["seats"]) > 0  # the play was random
    assert [play.get("forced") for play in analysis["plays"][-3:]] == [True] * 3
    assert "forced" not in analysis["plays"][0]
    for row in analysis["plays"] + analysis["decisions"]:
        lost = row.get("tricks_lost", row.get("points_lost"))
        is_real = lost > row["margin"] or "chance_lost" in row
        assert (row["verdict"] == "mistake") == is_real == ("reason" in row)
    assert all((p["verdict"] == "best") == (p["card"] == p["best_card"]) for p in analysis["plays"])

    worker.process.send_signal(signal.SIGSTOP)
    try:
        assert ask(table.spectator) == analysis
        polish = api.get(path, table.spectator, headers={"Accept-Language": "pl"})
    finally:
        worker.process.send_signal(signal.SIGCONT)
    assert polish.headers["Content-Language"] == "pl"
    for english, row in zip(analysis["plays"], polish.json()["plays"], strict=True):
        assert (row == english) == ("reason" not in row)


def test_a_hint_gives_its_reason_in_the_callers_language(api):
    table = api.create(hints=True, rules=SEAT_0_DEALS, scripted_deals=[as_deal(LONG_SPADES)])

    def reason(language):
        headers = {"Accept-Language": language}
        return api.get(f"{table.path}/hint", table.token(0), headers=headers).json()["reason"]

    assert reason("en") == {
        "code": "longest_suit",
        "detail": "No suit that can be named is longer in this hand than spades, with 13.",
    }
    assert reason("tr")["detail"].startswith("Elde 13 maça var")


def test_an_analysis_covers_a_pass_a_gift_and_a_chosen_return(api):
    rules = replace(PRESETS["polish"], passes=1, deals=2)

    def second_deal(seed):
        history = [event for step in random_game(rules, seed) for event in step.events]
        return history, list(decisions(history, 2))[:-48]

    history, made = next(
        (history, made)
        for history, made in map(second_deal, count())
        if made[-1].deck == 2 and any(each.known.phase == "return" for each in made)
    )
    record = record_view(replay(Game(), history), NO_PEOPLE, history)
    table = api.create(record=record)

    body = api.get(f"{table.path}/deals/2/analysis", table.spectator).json()

    passed, *others = body["decisions"]
    assert (passed["deck"], passed["move"]) == (1, {"pass": True})
    assert [(each["seat"], each["phase"], each["deck"]) for each in others] == [
        (each.known.seat, each.known.phase, 2) for each in made[1:]
    ]
    assert {each["phase"] for each in others} == {"trump", "exchange", "return", "discard"}
    assert len(body["plays"]) == 48
    assert [each["hand"] for each in body["decisions"]] == [list(each.known.hand) for each in made]
    assert ["passed" in each for each in body["decisions"]] == [True] + [False] * len(others)


@pytest.fixture
def known(parts):  # which has compiled the search
    game = next(random_game(Rules(), seed=0)).after
    return knowledge(game, game.turn)


@pytest.fixture
def searches(parts):
    searches = SearchPool(threads=1)
    searches.start()
    assert searches.ready.wait(120)
    return searches


def test_a_hint_says_no_trump_in_place_of_a_suit(searches):
    hand = "C3 C9 CK CA D4 DT DQ DA H2 HJ HK HA S5 S9 SQ SK"
    position = Position("trump", 0, 0, tuple(hand.split()), PRESETS["turkish_no_trump"])

    body = advice.hint(searches, examine(position)[1])
    best, *others = body.pop("options")

    assert body == {"no_trump": True, "why": ("high_cards", {"count": 8, "size": 16})}
    assert best.pop("expected_points") == pytest.approx(best.pop("expected_tricks") - 8, abs=0.011)
    assert best == {"no_trump": True}
    assert [set(option) for option in others] == [
        {"suit", "expected_tricks", "expected_points"}
    ] * 4


def test_a_lead_that_hands_over_a_twelfth_trick_is_not_the_best_card(searches):
    plays = (
        "C3 C9 CJ CA C7 CT CK C4 H6 DK DT D3 HQ H8 H2 DA D8 D2 HK HJ H3 "
        "HT S9 H5 D9 DQ D6 C6 H9 C8 H7 C5 H4 SJ S2 SK HA S8 S5 S4 S7 SQ"
    )
    rules = Rules(must_trump=False)
    _, known = examine(
        Position("play", 2, 0, ("DJ", "S3"), rules, "clubs", plays=tuple(plays.split()))
    )
    hinted = advice.hint(searches, known)

    assert known.tricks == (11, 2, 1)
    assert [option["expected_tricks"] for option in hinted["options"]] == [1, 1]
    assert hinted["card"] == hinted["options"][0]["card"] == "S3"
    verdict, best, loss, reason = judge(searches, known, PlayCard("DJ"))
    assert (verdict, best, loss.points) == ("mistake", PlayCard("S3"), 0)
    assert reason == ("search.game", {"percent": round(100 * loss.chance)})
    assert hinted["why"].sentence == "search.game"


@pytest.mark.parametrize(("lead", "turns"), [(0, True), (30, False)])
def test_the_chance_of_the_game_changes_only_while_its_result_is_open(searches, lead, turns):
    hand = cards("C3 C7 CK CA D4 D6 D9 DA H2 HK S3 S6 S9 ST SQ SK")
    rules, scores = Rules(twelve_wins=False), (lead, -lead, 0)
    last_deal = Position("play", 0, 0, hand, rules, "spades", ("HQ", "H9"), deal=12, scores=scores)

    verdict, _, loss, _ = judge(searches, examine(last_deal)[1], PlayCard("H2"))

    assert (verdict, loss.chance > 0) == ("mistake", turns)


def test_a_loss_that_the_second_search_does_not_find_is_no_mistake(searches, monkeypatch):
    hand = cards("C3 C7 CJ CK D4 D6 D9 DQ H2 H4 H5 HK S3 S6 SQ SA")
    _, known = examine(Position("play", 0, 0, hand, Rules(), "spades", ("HQ", "H9")))
    assert judge(searches, known, PlayCard("H2")).reason.code == "win_cheaply"
    slight = Estimate(0.1, 0.04)
    monkeypatch.setattr(search, "compare", lambda *_: Gap(slight, Estimate(0, 0), slight))

    assert judge(searches, known, PlayCard("H2")) == ("fine", PlayCard("HK"), (0.1, 0.16, 0), None)


def test_a_gift_that_a_pass_undid_costs_nothing(searches):
    rules = Rules(passes=2, deals=2, twelve_wins=False)
    games = ([e for step in random_game(rules, seed) for e in step.events] for seed in count())
    openings = (decisions(history, 2)[:-48] for history in games)
    made = next(each for each in openings if each[-1].deck > 1 and each[0].known.gifts_due)

    rows = analysis(searches, 2, made)["decisions"]

    assert ["passed" in row for row in rows] == [each.deck < made[-1].deck for each in made]
    assert judge(searches, made[0].known, made[0].move).loss.points > 0
    assert (rows[0]["verdict"], rows[0]["points_lost"]) == ("fine", 0)


def first_known(rules, is_wanted):
    games = (step.after for seed in count() for step in random_game(rules, seed))
    seen = (knowledge(game, game.turn) for game in games if not game.result)
    return next(filter(is_wanted, seen))


def test_a_hint_rates_every_contract_and_the_pass(searches):
    known = first_known(Rules(no_trump=True, misere=True, passes=1), lambda known: True)

    options = advice.hint(searches, known)["options"]

    named = [option.get("suit") or next(iter(option)) for option in options]
    assert sorted(named) == sorted(known.legal_contracts)
    points = [option["expected_points"] for option in options]
    assert points == sorted(points, reverse=True)
    misere = options[named.index("misere")]
    assert misere["expected_points"] == pytest.approx(3 - misere["expected_tricks"], abs=0.011)


def test_in_misere_the_fewest_tricks_come_first_and_a_loss_is_a_trick_too_many(searches):
    known = first_known(Rules(misere=True), lambda k: k.contract == MISERE and k.phase == "play")

    best, *_, worst = advice.hint(searches, known)["options"]
    lost = judge(searches, known, PlayCard(worst["card"])).loss.points

    assert best["expected_tricks"] < worst["expected_tricks"]
    # The hint drops a poor card early, so its figure for that card is a rough one.
    assert 0 < lost == pytest.approx(worst["expected_tricks"] - best["expected_tricks"], abs=0.5)


def test_a_hint_for_a_return_has_the_cards_to_send(searches):
    known = first_known(PRESETS["polish"], lambda known: known.phase == "return")

    body = advice.hint(searches, known)

    assert body["cards"] in [option["cards"] for option in body["options"]]
    assert len(set(body["cards"]) & set(known.legal_cards)) == known.return_due


def test_touching_cards_are_equal(searches):
    hand = cards("C2 C3 C4 C5 C6 D2 D3 D4 D5 D6 H2 H3 H4 H5 H6 SA")
    leading = examine(Position("play", 1, 0, hand, Rules(), "spades"))[1]
    discarding = examine(Position("discard", 0, 0, hand, Rules(), "spades"))[1]
    lead, discard = (advice.hint(searches, known) for known in (leading, discarding))

    for card in hand:
        _, best, (lost, *_), _ = judge(searches, leading, PlayCard(card))
        assert (best == PlayCard(card)) == (card[0] == lead["card"][0])
        assert lost == 0 or best != PlayCard(card)
    higher = Discard(tuple(card[0] + str(int(card[1]) + 1) for card in discard["cards"]))
    assert judge(searches, discarding, higher) == Judgement("best", higher)


def test_cards_on_either_side_of_the_winning_card_are_not_equal(searches):
    hand = cards("C2 C3 C4 C5 C6 D2 D3 D4 D5 D6 HQ HA S2 S3 S4 S5")
    _, known = examine(Position("play", 0, 0, hand, Rules(), "spades", plays=("HK", "H2")))

    assert judge(searches, known, PlayCard("HQ"))[:2] == ("mistake", PlayCard("HA"))


def test_a_move_made_for_someone_is_marked_and_not_counted(searches):
    history = [event for step in random_game(Rules(deals=1), seed=0) for event in step.events]
    made = list(decisions(history, 1))[:8]
    dealer = made[0].known.seat
    absent = [
        each._replace(made_by="clock") if each.known.seat == dealer else each for each in made
    ]

    own, excused = analysis(searches, 1, made), analysis(searches, 1, absent)

    assert own["seats"][dealer]["points_lost"] > own["seats"][dealer]["tricks_lost"]
    assert excused["seats"] == [
        {"seat": dealer, "tricks_lost": 0, "points_lost": 0} if each["seat"] == dealer else each
        for each in own["seats"]
    ]
    for row in excused["decisions"] + excused["plays"]:
        assert row.get("made_by") == ("clock" if row["seat"] == dealer else None)


def test_a_player_is_not_charged_for_the_moves_of_a_record(api):
    steps, record = honest(Rules(deals=1), seed=0)
    table = api.create(record=cut(record, steps[-4].after))
    table.play()

    found = eventually(lambda: api.get(f"{table.path}/deals/1/analysis", API_KEY) or None).json()

    rows = found["decisions"] + found["plays"]
    assert [row.get("made_by") for row in rows] == ["record"] * 47 + [None] * 3
    assert [seat["points_lost"] for seat in found["seats"]] == [0, 0, 0]


def test_every_kind_of_search_gets_a_share_of_a_busy_pool(known):
    searches, order = SearchPool(threads=1), []
    for priority in Priority:
        for _ in range(30 if priority is Priority.TURN else 1):
            future = searches.advise(priority, known, Random(0))
            future.add_done_callback(lambda _, priority=priority: order.append(priority))

    searches.start()

    eventually(lambda: len(order) == 29 + len(Priority), seconds=120)
    assert order[: len(Priority)] == list(Priority)
    assert order[-1] == Priority.TURN


def test_a_later_turn_is_searched_less(known, monkeypatch):
    playouts, shortened = [], []
    searches = SearchPool(1, lambda: shortened.append(1))
    monkeypatch.setattr(search_pool, "time", SimpleNamespace(monotonic=lambda: 0))

    def best_move(known, rng, style):
        playouts.append(style.playouts)
        return medium.choose(known)

    monkeypatch.setattr(search, "best_move", best_move)
    searches.start()

    for late in (0, 0.5, 1, 60):
        searches.hurry(Priority.TURN, known, Random(0), late).result(120)

    assert playouts == [5_000, 1_000, 250, 250]
    assert len(shortened) == 3


@pytest.mark.parametrize("style", search.EFFORTS[1:], ids=lambda style: str(style.playouts))
def test_a_shortened_search_moves_legally_in_every_phase(parts, style):
    phases, rng = set(), Random(0)
    for step in random_game(Rules(deals=3, twelve_wins=False), seed=1):
        if (game := step.after).turn is not None:
            known = knowledge(game, game.turn)
            assert decide(game, game.turn, search.best_move(known, rng, style), random_secret(rng))
            phases.add(known.phase)
    assert phases == set(ROUTES)


@pytest.mark.parametrize("priority", Priority)
def test_advice_has_full_effort_however_long_it_waited(known, monkeypatch, priority):
    monkeypatch.setattr(search_pool, "time", SimpleNamespace(monotonic=count(step=60).__next__))
    searches = SearchPool(1)
    hurried = searches.hurry(Priority.TURN, known, Random(7), 0)
    patient = searches.advise(priority, known, Random(7))

    searches.start()

    assert patient.result(120) == strong.advise(known, Random(7))
    assert hurried.cancelled()


def test_a_worker_that_is_behind_searches_less_and_does_not_fall_back(api, parts):
    redis, _, worker = parts
    before = scrape(api)["searches_shortened_total",]
    worker.process.send_signal(signal.SIGSTOP)
    try:
        table = api.create(seats=STRONG_TABLE[::-1], rules={"first_dealer": "first_seat"})
        due = redis.client.zscore(queue_of(TURNS, table.id), table.id)
        eventually(lambda: now() > due + 1_000 * search_pool.GIVE_UP_SECONDS)
    finally:
        worker.process.send_signal(signal.SIGCONT)

    table.wait_for(lambda game: game["turn"] == 2)
    eventually(lambda: scrape(api)["searches_shortened_total",] > before)
    assert "medium moves" not in worker.output.read_text()


class SlowPool(SearchPool):
    """Its searches end when the test says."""

    def __init__(self):
        super().__init__(0)
        self.ready.set()
        self.asked = []

    def hurry(self, priority, known, rng, late_seconds):
        self.asked.append((known, Future()))
        return self.asked[-1][1]


@pytest.fixture(scope="module")
def no_worker(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("no-worker")) as site:
        yield site


@pytest.fixture
def held(no_worker):
    """A strong bot's turn to name trump, which waits for its search."""
    table = no_worker.api.create(seats=[STRONG_TABLE[1], {}, {}], rules=SEAT_0_DEALS)
    store, pool, at = no_worker.store(), SlowPool(), now() + 1
    turns = Turns(store, pool)
    turns.take(*lease(store, TURNS, table.id, at))
    yield SimpleNamespace(table=table, store=store, asked=pool.asked, turns=turns, at=at)
    no_worker.redis.clear()


def test_a_turn_that_waits_for_its_search_shows_as_lag(no_worker, held):
    held.store.clock.now = lambda: held.at + 500

    held.turns.poll()

    lag = held.at + 500 - held.store.games.load(held.table.id).game.clock.began
    assert scrape(no_worker.api)["worker_lag_seconds", "turns"] == lag / 1000
    held.store.clock.now = lambda: held.at + 501 + REPORT_FRESH_MS
    assert held.store.jobs.lags()[TURNS] == 0  # a dead worker's report goes stale


def test_a_slow_search_is_neither_repeated_nor_thrown_away(held):
    table, store = held.table, held.store
    store.clock.now = lambda: held.at + LEASE_MS - 1

    held.turns.poll()
    assert lease(store, TURNS, table.id, held.at + LEASE_MS + 1) == []
    held.turns.take(*lease(store, TURNS, table.id, held.at + 60_000))  # as after an outage

    ((known, future),) = held.asked
    suit = "clubs" if medium.choose(known).contract != "clubs" else "hearts"
    future.set_result(NameContract(suit))
    assert table.wait_for(lambda game: "trump" in game)["trump"] == suit


def test_medium_moves_for_a_search_that_gives_up(held, caplog):
    ((known, future),) = held.asked

    future.cancel()

    assert (
        held.table.wait_for(lambda game: "trump" in game)["trump"] == medium.choose(known).contract
    )
    assert "the search gave up, so medium moves" in caplog.text


@pytest.mark.full  # the hint waits eight seconds
def test_with_no_search_medium_moves_and_a_hint_is_unavailable(running, tmp_path):
    settings = {"REDIS_URL": running(Redis(tmp_path)).url, "THREE58_BOT_DELAY_MS": 0}
    worker = running(Worker(tmp_path, **settings))
    api = running(Api(running(Service(tmp_path, **settings)).url))
    table = api.create(seats=STRONG_TABLE, hints=True)

    table.play_with_bots(lambda game: game["seats"][0]["cards_held"] < 15 and game["turn"] == 0)

    assert "the search is not ready, so medium moves" in worker.output.read_text()
    assert hint(table, 0).json()["code"] == "unavailable"


def test_a_worker_that_cannot_search_drops_a_request_for_advice(no_worker):
    site = no_worker
    table, store = site.api.create(rules={"deals": 1}), site.store()
    table.play()
    store.jobs.schedule(ANALYSES, f"{table.id}:1")
    (job,) = lease(store, ANALYSES, table.id, now() + 1)

    advice.answer(store, SearchPool(0), job)

    assert site.jobs(ANALYSES, table.id) == {}


@pytest.mark.usefixtures("parts")  # which has compiled the search
def test_a_slow_write_holds_up_no_other_search(no_worker):
    site, searches, let_go = no_worker, SearchPool(1), threading.Event()
    searches.start()
    assert searches.ready.wait(120)
    slow, other = (site.api.create(seats=STRONG_TABLE[::-1], rules=SEAT_0_DEALS) for _ in "ab")
    store = site.store()
    append, turns = store.log.append, Turns(store, searches)
    store.log.append = lambda id, *rest: (id != slow.id or let_go.wait(30)) and append(id, *rest)

    for table in (slow, other):
        turns.take(Job(TURNS, table.id, 0))

    other.wait_for(lambda game: "trump" in game, seconds=10)
    assert "trump" not in slow.view()
    let_go.set()
    slow.wait_for(lambda game: "trump" in game)


def seeded_game(api, level, bot_seed):
    """The events of a deal against two such bots, less what differs from game to game."""
    seats = [{}, *[{"kind": "bot", "level": level}] * 2]
    deal = as_deal(Random(1).sample(DECK, 52))
    table = api.create(seats=seats, bot_seed=bot_seed, scripted_deals=[deal], rules={"deals": 1})
    table.play_with_bots()
    return [(e["type"], e.get("seat"), e.get("card"), e.get("suit")) for e in table.events()]


@pytest.mark.full
@pytest.mark.parametrize("level", ["easy", "medium", "strong"])
def test_one_bot_seed_gives_one_game_even_on_a_worker_that_runs_late(api, parts, level):
    first, worker, done = seeded_game(api, level, 7), parts[2], threading.Event()

    def stall():
        """Long enough for an ordinary turn to be searched less."""
        for _ in range(2):
            worker.signal(signal.SIGSTOP)
            done.wait(0.9)
            worker.signal(signal.SIGCONT)
            done.wait(0.1)

    with ThreadPoolExecutor() as pool:
        pool.submit(stall if level == "strong" else lambda: None)
        again = seeded_game(api, level, 7)
        done.set()

    assert again == first
    if level == "easy":
        assert seeded_game(api, level, 8) != first


def test_a_seeded_strong_bot_waits_for_the_search_and_never_falls_back(no_worker):
    site = no_worker
    table = site.api.create(seats=STRONG_TABLE[::-1], rules=SEAT_0_DEALS, bot_seed=0)
    store = site.store()

    Turns(store, SearchPool(0)).take(*lease(store, TURNS, table.id, now()))

    assert "trump" not in table.view()
    assert len(site.jobs(TURNS, table.id)) == 1
