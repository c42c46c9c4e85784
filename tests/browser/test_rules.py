"""The web table under the rest of the family's rules."""

import pytest

from tests.browser.visitor import STRONG_FIRST_SEAT
from tests.support.processes import API_KEY

pytestmark = pytest.mark.full


def first_seat_deals(api, preset, hints=False, **rules):
    rules = {"preset": preset, "first_dealer": "first_seat"} | rules
    return api.create(rules=rules, scripted_deals=[STRONG_FIRST_SEAT], hints=hints)


def test_the_set_up_has_every_preset_and_option(site, site_api, visitor):
    page = visitor.page
    listed = site_api.get("/v1/presets").json()["presets"]
    presets = {each["name"]: each["rules"] for each in listed}
    page.goto(site.url)
    page.click("#custom summary")
    for name, rules in presets.items():
        page.check(f"#preset-{name}")
        shown = page.eval_on_selector_all(
            "#setup [id^='option-']",
            """all => Object.fromEntries(all.map(({ id, type, checked, value }) =>
              [id.slice(7), { checkbox: checked, number: +value }[type] ?? value]))""",
        )
        assert rules.items() <= shown.items()

    page.fill("#option-deals", "6")
    page.fill("#option-points_to_win", "5")
    page.check("#preset-nine_five_two")
    assert page.input_value("#option-points_to_win") == "12"
    page.fill("#option-points_to_win", "20")
    page.select_option("#option-rotation", "right")
    with page.expect_response("**/v1/joins") as joined:
        page.click("#create-game")
    changed = {"deals": 6, "points_to_win": 20, "rotation": "right"}
    assert joined.value.json()["game"]["rules"] == presets["nine_five_two"] | changed

    page.wait_for_selector("#invite-code")
    page.click("#open-help")
    assert page.locator("#sheet li").count() == len(presets["nine_five_two"])
    words = page.inner_text("#sheet")
    for phrase in ("needs 9 tricks", "passes to the right", "need not trump", "on 20 or more"):
        assert phrase in words
    assert "8 tricks" not in words
    assert visitor.errors == []


def test_no_trump_from_the_hint_to_the_replay(site_api, visitor):
    page = visitor.page
    table = first_seat_deals(site_api, "turkish_no_trump", hints=True, twelve_wins=False)
    hint = {"no_trump": True, "reason": {"code": "high_cards", "detail": "Many high cards."}}
    page.route("**/hint", lambda route: route.fulfill(json=hint))
    visitor.resume(table, 0)

    page.click("#hint")
    page.wait_for_selector("#prompt-text:text-is('Hint: No trump.')")
    assert "Many high cards." in page.inner_text("#panel")
    page.click("#trump-no_trump.hinted")
    page.wait_for_selector("#announcements :text('You named no trump.')", state="attached")
    assert page.inner_text(".chip.trump") == "No trump"
    visitor.play_until("play")
    assert page.inner_text("#prompt-text").startswith("Your lead")

    page.goto("about:blank")  # so as not to watch the whole deal
    table.play(until=lambda game: game["deal"] == 2)
    record = table.api.get(f"{table.path}/record", table.token(0)).json()
    lead, second = record["deals"][0]["plays"][:2]
    plays = [
        {"seat": 0, "card": lead, "best_card": lead, "tricks_lost": 0, "verdict": "best"},
        {"seat": 1, "card": second, "best_card": second, "tricks_lost": 0, "forced": True},
    ]
    analysis = {"deal": 1, "plays": plays, "decisions": [], "seats": []}
    page.route("**/analysis", lambda route: route.fulfill(json=analysis))
    page.goto(site_api.url)
    assert "dealer" in page.inner_text("#seat-right .who")

    page.click("#open-scores")
    page.wait_for_selector(".review-sheet [aria-label='no trump']")
    page.click("#review-replay-1")
    assert "No trump" in page.inner_text(".review-replay-header")
    page.click("#review-nextCard")
    page.wait_for_selector(".review-judgement:has-text('the best card')")
    page.click("#review-nextCard")
    assert page.inner_text(".review-judgement").startswith("Forced")
    assert visitor.errors == []


def test_nine_five_two_has_its_targets_and_ends_on_points(site_api, visitor):
    page = visitor.page
    table = first_seat_deals(site_api, "nine_five_two", points_to_win=1)
    visitor.resume(table, 0)
    assert "need 9 tricks" in page.inner_text("#panel")
    assert page.inner_text("#seat-right .tally").strip() == "0 / 2"
    assert page.locator("#trump-no_trump").count() == 0

    page.goto("about:blank")
    table.play()
    page.goto(site_api.url)
    page.wait_for_selector("#panel :text('once someone reached 1.')")


def test_an_aborted_game_says_so(api, visitor):
    table = api.create()
    visitor.resume(table, 0)

    assert api.post(f"{table.path}/abort", {}, API_KEY).ok

    visitor.page.wait_for_selector("#panel :text('The game was stopped')")
    assert visitor.errors == []
