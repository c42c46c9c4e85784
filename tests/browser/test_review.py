"""The score dialog of the web table: sheet, replay, shuffle check and record."""

import hashlib
import itertools
import json
import re

import pytest

from tests.api.positions import DEAL
from tests.support.client import Api, Table
from tests.support.processes import API_KEY, eventually
from tests.support.thinking import thinking_service
from three58.game.shuffle import shuffle

pytestmark = pytest.mark.full

NAMES = ["Ayşe", "<b>Bora</b>", "Cem"]
SEATS = [{"name": name} for name in NAMES]
REASON = {"code": "search", "detail": "<b>Because</b> the search says so."}
PATIENCE_MS = 60_000
PHONE = {"width": 390, "height": 800}
REVIEW_ALONE = """async ([path, token]) => {
  const headers = { Authorization: `Bearer ${token}` };
  const get = async (rest) => (await fetch(path + rest, { headers })).json();
  (await import("./static/table/dialogs.js")).openScores({ latest: await get(""), get });
}"""
BROKEN_WORDS = """all => all.filter((element) => {
  const range = new Range();
  range.selectNodeContents(element);
  const line = parseFloat(getComputedStyle(element).lineHeight);
  return range.getBoundingClientRect().height > 1.5 * line;
}).map((element) => element.textContent)"""


@pytest.fixture(scope="module")
def expect():
    from playwright.sync_api import expect  # only `make test-all` needs it installed

    expect.set_options(timeout=PATIENCE_MS)
    return expect


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with (
        thinking_service(tmp_path_factory.mktemp("thinking")) as (_, service, _),
        Api(service.url) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def table(api):
    """A finished game of two deals."""
    table = api.create(seats=SEATS, rules={"deals": 2, "twelve_wins": False})
    table.play()
    return table


@pytest.fixture(scope="module")
def rematch(api):
    """A finished game of one deal, and its finished rematch."""
    old = api.create(rules={"deals": 1})
    old.play()
    seatings = [old.send(seat, "rematch", {"entropy": f"e{seat}"}).json() for seat in range(3)]
    tokens = [token for seating in seatings for token in seating["seat_tokens"]]
    new = Table(api, seatings[0] | {"seat_tokens": tokens})
    new.play()
    return old, new


@pytest.fixture
def page(browser):
    """Fails its test on any console error, which includes any breach of the page's policy."""
    errors = []
    with browser.new_context(locale="en", viewport=PHONE, reduced_motion="reduce") as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", errors.append)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        yield page
    assert not errors


def sit_down(page, table):
    seat = json.dumps({"id": table.id, "token": table.token(0)})
    page.add_init_script(f"sessionStorage.setItem('three58.seat', {json.dumps(seat)})")
    page.goto(table.api.url)
    page.wait_for_selector("#seat-you *")


def open_scores(page, table):
    sit_down(page, table)
    page.click("#open-scores")
    page.wait_for_selector(".review-sheet")


def codes(page, selector):
    cards = page.locator(f"{selector} [data-code]")
    return cards.evaluate_all("cards => cards.map(card => card.dataset.code)")


def outcomes(page):
    page.click("#review-verify")
    page.wait_for_selector("[data-outcome]")
    return [each.get_attribute("data-outcome") for each in page.locator("[data-outcome]").all()]


def tamper(page, pattern, change):
    """Pass the JSON of each matching answer through `change` on its way to the page."""

    def answer(route):
        body = route.fetch().json()
        change(body)
        route.fulfill(json=body)

    page.route(pattern, answer)


def judge(page, table, tricks_lost, **first_play):
    """Answer for the first deal's analysis, in which the bot would play each seat's last card."""
    played = [event for event in table.events() if event["type"] == "card_played"][:48]
    last = {event["seat"]: event["card"] for event in played}
    plays = [
        {"seat": seat, "card": card, "best_card": last[seat], "tricks_lost": tricks_lost(seat)}
        for seat, card in ((event["seat"], event["card"]) for event in played)
    ]
    for play in plays:
        play |= {"verdict": "fine", "margin": 0.1}
        if play["tricks_lost"] > play["margin"]:
            play |= {"verdict": "mistake", "reason": REASON}
    plays[0] |= first_play
    lost = [16 * tricks_lost(seat) for seat in range(3)]
    seats = [{"seat": s, "tricks_lost": lost[s], "points_lost": lost[s]} for s in range(3)]
    body = {"deal": 1, "plays": plays, "seats": seats, "decisions": []}
    page.route("**/analysis", lambda route: route.fulfill(json=body))
    return plays


def tricks_taken(game):
    return sum(seat["tricks"] for seat in game["seats"])


def record_of(table):
    return table.api.get(f"{table.path}/record", table.token(0)).json()


def test_the_sheet_has_each_deal_and_the_totals(page, table, expect):
    open_scores(page, table)
    game = table.view()

    def numbers(selector):
        return [int(text.replace("−", "-")) for text in page.locator(selector).all_inner_texts()]

    assert numbers(".review-total") == [seat["score"] for seat in game["seats"]]
    points = [each for deal in game["score_sheet"] for each in deal["points"]]
    assert numbers(".review-sheet tbody strong") == points
    expect(page.locator(".review-sheet .review-name")).to_have_text(NAMES)
    expect(page.locator(".review-chart polyline")).to_have_count(3)


def test_a_long_sheet_on_a_phone_keeps_its_names_and_close_in_sight(page, table, expect):
    def lengthen(game):
        deals = enumerate(game["score_sheet"] * 6, 1)
        game["score_sheet"] = [score | {"deal": number} for number, score in deals]
        game["seats"][1]["name"] = "Abdurrahmanoğlu" * 2
        game["result"]["winners"] = [2]

    page.set_viewport_size({"width": 320, "height": 568})
    tamper(page, f"**{table.path}", lengthen)
    open_scores(page, table)
    page.locator("#review-replay-12").evaluate("row => row.scrollIntoView({block: 'center'})")

    you, winner = "thead th:nth-child(2) .review-you", "tfoot td:nth-child(4) .review-won"
    for selector in ("> .close", you, winner):
        expect(page.locator(f"#scores {selector}")).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".review-you, .review-won")).to_have_text(["you", "winner"])
    words = page.locator(".review-total, .review-chart figcaption > span")
    assert words.evaluate_all(BROKEN_WORDS) == []
    short, long, _ = (name.bounding_box() for name in page.locator("thead .review-name").all())
    assert long["height"] == pytest.approx(2 * short["height"], abs=1)


def test_the_scores_reopen_on_the_sheet(page, table):
    open_scores(page, table)
    page.click("#review-replay-1")
    page.click(".review-preparation summary")
    page.keyboard.press("Escape")
    page.click("#open-scores")
    assert page.is_visible(".review-sheet")
    assert page.evaluate("document.getElementById('review').scrollTop") == 0


def test_a_replay_steps_through_the_deal_with_its_analysis(page, table, expect):
    path = f"{table.path}/deals/2/analysis"
    analysis = eventually(
        lambda: (got := table.api.get(path, table.token(0))).ok and got, 60
    ).json()
    deal = record_of(table)["deals"][1]
    open_scores(page, table)
    page.click("#review-replay-2")

    expect(page.locator(".review-board .review-hand [data-code]")).to_have_count(48)
    piles = [each[side] for each in deal["exchanges"] for side in ("given", "returned")]
    piles += [deal["discards"], deal["kitty"], deal["shown"]]
    assert sorted(codes(page, ".review-preparation .review-pile")) == sorted(
        itertools.chain(*piles)
    )

    page.keyboard.press("ArrowRight")
    assert codes(page, ".review-trick") == deal["plays"][:1]
    page.click("#review-nextTrick")
    assert codes(page, ".review-trick") == deal["plays"][:3]
    expect(page.locator(".review-winner bdi")).to_have_text(NAMES[analysis["plays"][3]["seat"]])
    page.keyboard.press("End")
    page.keyboard.press("ArrowUp")
    assert sorted(codes(page, ".review-board .review-hand")) == sorted(deal["plays"][45:])

    mistakes = [play for play in analysis["plays"] if play["verdict"] == "mistake"]
    worst = max(mistakes, key=lambda play: (play.get("chance_lost", 0), play["tricks_lost"]))
    page.click(f"#review-play-{analysis['plays'].index(worst) + 1}")
    assert codes(page, ".review-trick")[-1] == worst["card"]
    expect(page.locator(".review-best")).to_have_attribute("data-code", worst["best_card"])
    expect(page.locator(".review-board .review-reason")).to_have_text(worst["reason"]["detail"])
    for place, decision in enumerate(analysis["decisions"], 1):
        row = f".review-decisions > li:nth-child({place})"
        assert sorted(codes(page, f"{row} .review-hand")) == sorted(decision["hand"])
        reasons = [decision["reason"]["detail"]] if "reason" in decision else []
        assert page.locator(f"{row} .review-reason").all_inner_texts() == reasons
    for field in ("tricks_lost", "points_lost"):
        losses = [float(text) for text in page.locator(f"[data-of={field}] dd").all_inner_texts()]
        assert losses == pytest.approx([seat[field] for seat in analysis["seats"]], abs=0.051)

    page.click("#review-back")
    expect(page.locator("#review-replay-2")).to_be_focused()


def test_replays_share_one_reading_and_back_closes_one_thing_at_a_time(page, table, expect):
    asked = []
    page.on("request", lambda request: asked.append(request.url.split("?")[0].split("/")[-1]))
    open_scores(page, table)
    for deal in (1, 2, 1):
        page.click(f"#review-replay-{deal}")
        page.wait_for_selector(".review-losses")
        page.go_back()
        expect(page.locator(f"#review-replay-{deal}")).to_be_focused()
    assert asked.count("record") == 1

    page.click("#review-replay-1")
    page.click("#review-back")
    page.go_back()
    expect(page.locator("#scores")).to_be_hidden()
    expect(page.locator("#table")).to_be_visible()


def eventful_game(api):
    """A pass, a misère and a take-back. Then a chosen return, a declined gift and a claim."""
    rules = {"preset": "polish", "passes": 1, "deals": 2}
    turned = DEAL | {"hands": DEAL["hands"][::-1]}
    table = api.create(seats=SEATS, rules=rules, scripted_deals=[turned, DEAL, DEAL], offers=True)

    def send(*moves):
        for move in moves:
            assert (response := table.send(*move)).ok, response.text

    def play_out(deal):
        while (game := table.view())["deal"] == deal and "turn" in game:
            you = table.view(game["turn"])["you"]
            card = {"card": you["legal_cards"][-1 if deal == 2 else 0]}
            claims = deal == 2 and you.get("can_claim")
            send((you["seat"], "claim") if claims else (you["seat"], "plays", card))

    send((0, "pass"), (0, "misere"), (0, "discards", {"cards": DEAL["kitty"]}))
    send((0, "plays", {"card": "CA"}), (1, "plays", {"card": "HA"}), (2, "plays", {"card": "SA"}))
    send((0, "offers", {"kind": "take_back"}))
    send(*((seat, "offers/answer", {"accept": True}) for seat in (1, 2)))
    play_out(1)
    send((1, "trump", {"suit": "hearts"}))
    while (game := table.view())["phase"] != "discard":
        if game["phase"] == "return":
            send((0, "returns", {"cards": ["C2"]}))
        else:
            gifts = [{"to_seat": 0, "cards": ["H2"]}] if game["turn"] == 1 else []
            send((game["turn"], "exchanges", {"gifts": gifts}))
    send((1, "discards", {"cards": ["C2", "D5", "D8", "D9"]}))
    play_out(2)
    return table


def test_a_polish_game_is_reviewed_as_it_stood(page, api, expect):
    table = eventful_game(api)
    passed, first, _ = record_of(table)["deals"]
    open_scores(page, table)
    row = page.locator(".review-sheet tbody tr").first
    expect(row.locator("small")).to_have_text([re.compile(f"/≤{most}$") for most in (3, 5, 8)])

    page.click("#review-replay-1")
    expect(page.locator(".review-replay-header")).to_contain_text("Misère")
    expect(page.locator(".review-board .review-hand [data-code]")).to_have_count(48)
    assert set(codes(page, ".review-passed")) == set(passed["hands"][0][:6])
    assert set(codes(page, ".review-pile:has-text('these six')")) == set(first["hands"][0][:6])
    page.keyboard.press("ArrowRight")
    expect(page.locator(".review-comment")).to_contain_text("After a take-back, Ayşe played the 2")
    expect(page.locator(".review-passed-deck b").first).to_have_text("pass")
    expect(page.locator(".review-passed-deck li")).to_have_count(1)
    assert set(codes(page, ".review-passed-deck .review-hand")) == set(passed["hands"][0][:6])

    page.click("#review-back")
    page.click("#review-replay-2")
    expect(page.locator(".review-preparation")).to_contain_text("Cem chose to give Ayşe nothing")
    assert codes(page, ".review-pile:has-text('free choice')") == ["C2"]
    expect(page.locator(".review-decisions [data-phase=return]")).to_contain_text("Ayşe")
    page.keyboard.press("End")
    expect(page.locator(".review-comment")).to_contain_text("After the claim")
    expect(page.locator(".review-judgement")).to_be_empty()


def test_a_replay_needs_no_analysis_and_outlasts_a_change_of_language(page, table, expect):
    held = []
    page.route("**/analysis", lambda route: held.append(route))
    open_scores(page, table)
    page.click("#review-replay-1")
    page.click("#review-nextTrick")
    page.click("#review-nextCard")
    expect(page.locator(".review-analysis")).to_contain_text("studying")

    page.dispatch_event("#language", "click")
    page.click("#language-tr")
    expect(page.locator(".review-comment h4")).to_have_text("2. el")
    expect(page.locator("#review-back")).to_have_accessible_name("Puanlar")
    assert codes(page, ".review-trick") == record_of(table)["deals"][0]["plays"][3:4]

    eventually(lambda: page.title() and len(held) == 2)  # since the reasons are in one language
    assert [route.request.headers["accept-language"] for route in held] == ["en", "tr"]
    held[1].continue_()
    expect(page.locator(".review-judgement")).not_to_be_empty()


def test_your_costliest_plays_are_listed_however_the_others_played(page, table, expect):
    plays = judge(page, table, lambda seat: 2.0 if seat else 0.3, made_by="clock")
    open_scores(page, table)
    page.click("#review-replay-1")
    page.locator(".review-costly button").first.click()
    assert codes(page, ".review-trick")[-1] == next(p["card"] for p in plays[1:] if p["seat"] == 0)
    expect(page.locator(".review-costly")).to_have_count(2)
    expect(page.locator("#review-play-1")).to_have_count(0)  # the clock's card is nobody's mistake


def test_a_card_that_loses_no_trick_is_not_praised_unless_it_is_the_bots(page, table, expect):
    plays = judge(page, table, lambda seat: 0.0)
    open_scores(page, table)
    page.click("#review-replay-1")
    page.click("#review-nextCard")
    expect(page.locator(".review-judgement")).to_contain_text("That was fine")
    assert not re.search("good|best|game", page.inner_text(".review-judgement"))
    expect(page.locator(".review-best")).to_have_attribute("data-code", plays[0]["best_card"])
    expect(page.locator(".review-costly")).to_have_count(0)


def test_the_game_may_turn_only_on_a_card_that_changes_its_chance(page, table, expect):
    judge(page, table, lambda seat: 0.0, verdict="mistake", chance_lost=0.25, reason=REASON)
    open_scores(page, table)
    page.click("#review-replay-1")
    expect(page.locator(".review-costly strong")).to_have_text(["−25% to win"])
    page.click("#review-play-1")
    expect(page.locator(".review-judgement")).to_contain_text("better. The game may turn on it.")
    expect(page.locator(".review-board .review-reason")).to_have_text(REASON["detail"])
    page.click("#review-nextCard")
    expect(page.locator(".review-board .review-reason")).to_be_empty()


def test_a_spectator_can_review(page, table, expect):
    judge(page, table, lambda seat: 1.0)
    page.goto(table.api.url)
    page.evaluate(REVIEW_ALONE, [table.path, table.spectator])
    assert outcomes(page) == ["unsalted", "verified"]
    expect(page.locator(".review-you")).to_have_count(0)
    page.click("#review-replay-1")
    expect(page.locator(".review-analysis h4").last).to_have_text("The costliest plays")


def test_an_honest_shuffle_passes(page, table, expect):
    def shorten_page(route):
        route.continue_(url=route.request.url.replace("limit=1000", "limit=50"))

    page.route("**/events?*", shorten_page)  # so that it takes several, as in a long game
    open_scores(page, table)
    # Nobody joined with entropy, so the first deal proves nothing.
    assert outcomes(page) == ["unsalted", "verified"]
    expect(page.locator(".review-verdict")).to_have_attribute("data-grade", "passed")


@pytest.mark.parametrize(
    ("kind", "change", "outcome"),
    [
        ("deal_scored", lambda event: event.update(secret="00" * 32), "wrongSecret"),
        ("deal_scored", lambda event: event.pop("secret"), "noSecret"),
        ("deal_started", lambda event: event["cards"].pop(), "wrongHand"),
    ],
)
def test_a_tampered_deal_fails(page, table, expect, kind, change, outcome):
    def change_second_deal(body):
        for event in body["events"]:
            if event["type"] == kind and event["deal"] == 2:
                change(event)

    open_scores(page, table)
    tamper(page, "**/events?*", change_second_deal)
    assert outcomes(page) == ["unsalted", outcome]
    expect(page.locator(".review-verdict")).to_have_attribute("data-grade", "failed")


def test_the_verdict_follows_a_scripted_game_until_a_deal_is_proved(page, api, table, expect):
    first = record_of(table)["deals"][0]
    scripted = api.create(
        rules={"deals": 3, "twelve_wins": False},
        scripted_deals=[{"hands": first["hands"], "kitty": first["kitty"]}],
    )
    scripted.play(until=lambda game: game["deal"] == 3 and tricks_taken(game) == 15)
    open_scores(page, scripted)
    assert outcomes(page) == ["scripted", "afterScript"]
    scripted.play()
    page.wait_for_selector("[data-outcome=verified]")
    expect(page.locator(".review-verdict")).to_contain_text("1 of 3")


def test_a_deal_left_out_of_the_record_is_not_passed_over(page, table, expect):
    open_scores(page, table)
    tamper(page, "**/record", lambda record: record["deals"].pop())
    page.click("#review-verify")
    expect(page.locator(".review-verdict")).to_contain_text("could not be made")


def test_a_deck_picked_for_a_resumed_game_is_not_called_fair(page, api, table, expect):
    record = record_of(table)
    del record["deals"][1:]
    resumed = api.create(record=record)
    resumed.play()
    # The record gives the salt away, so the service can try secrets until it likes the cards.
    salt = "".join(record["deals"][0]["plays"])
    secrets = (f"{number:064x}" for number in itertools.count())
    secret = next(s for s in secrets if {"SA", "HA", "DA", "CA"} <= set(shuffle(s, salt)[0][1]))
    hands, kitty = shuffle(secret, salt)

    def rig_events(body):
        for event in body["events"]:
            if "next_commitment" in event:
                event["next_commitment"] = hashlib.sha256(bytes.fromhex(secret)).hexdigest()
            if "secret" in event:
                event["secret"] = secret
            if event["type"] == "deal_started" and event["deal"] == 2:
                event["cards"] = hands[0]

    open_scores(page, resumed)
    tamper(page, "**/events?*", rig_events)
    tamper(page, "**/record", lambda body: body["deals"][1].update(hands=hands, kitty=kitty))
    assert outcomes(page) == ["scripted", "afterScript"]
    expect(page.locator(".review-verdict")).to_have_attribute("data-grade", "unproven")


@pytest.mark.parametrize(
    ("promises", "outcome", "grade"),
    [
        ([{}], "verified", "passed"),
        # It promises one secret, deals from another, and then rewrites the old game to fit.
        ([{"next_commitment": "00" * 32}, {}], "brokenPromise", "failed"),
        ([], "promiseUnseen", "unproven"),
    ],
)
def test_a_rematch_is_held_to_the_old_promise(page, rematch, expect, promises, outcome, grade):
    old, new = rematch
    for promise in promises:
        with page.context.new_page() as tab:
            tamper(tab, f"**{old.path}", lambda game, promise=promise: game.update(promise))
            sit_down(tab, old)
    open_scores(page, new)
    assert outcomes(page) == [outcome]
    expect(page.locator(".review-verdict")).to_have_attribute("data-grade", grade)


def test_a_new_game_without_cryptography_says_what_is_missing(page, api, expect):
    page.add_init_script("delete Crypto.prototype.subtle")
    open_scores(page, api.create())
    expect(page.locator(".review")).to_contain_text("No deal is finished yet")
    expect(page.locator(".review")).to_contain_text("cannot be checked here")


def test_the_downloaded_record_is_legal(page, api, table):
    open_scores(page, table)
    with page.expect_download() as download:
        page.click("#review-download")
    record = json.loads(download.value.path().read_bytes())
    verdict = api.post("/v1/verdicts", record, API_KEY).json()
    assert (verdict["verdict"], verdict["score_sheet"]) == ("legal", table.view()["score_sheet"])


def test_a_slow_download_says_so_and_is_not_started_twice(page, table, expect):
    held = []
    open_scores(page, table)
    page.route("**/record", lambda route: held.append(route))
    page.dblclick("#review-download")
    expect(page.locator(".review-progress")).to_have_text("Fetching the record…")
    eventually(lambda: page.title() and held)  # routes are handled only during a call to the page
    with page.expect_download():
        held[0].continue_()
    expect(page.locator(".review-progress")).to_contain_text("downloads")
    assert len(held) == 1
