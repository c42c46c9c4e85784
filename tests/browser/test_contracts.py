"""The web table under the Polish and Bulgarian rules."""

import pytest

from tests.api.positions import DEAL
from tests.browser.scenes import polish_game
from tests.browser.visitor import STRONG_FIRST_SEAT, Visitor, before_two_gifts

pytestmark = pytest.mark.full


def steps_of_polish_game(table, visitor):
    """Seat 0 fails at a misère by leading its clubs. It is then given a trump and a diamond."""
    visitor.resume(table, 0)
    gift = {"to_seat": 0, "cards": ["H2", "D5"]}
    for _ in range(5_000):
        if step := visitor.step_due():
            yield step
        if step == "finished":
            return
        if step == "trump":
            visitor.press("#trump-misere")
        elif step == "discard":
            for card in DEAL["kitty"]:
                visitor.press(f"#card-{card}")
            visitor.press("#confirm")
        elif step == "return":
            visitor.press("#card-C2")
            visitor.press("#confirm")
        elif step:
            visitor.take(step)
        elif (game := table.view()).get("turn", 0) == 0:
            visitor.page.wait_for_timeout(15)
        elif game["phase"] == "trump":
            assert table.send(1, "trump", {"suit": "hearts"}).ok
        elif game["phase"] == "exchange":
            gifts = [gift] if game["turn"] == 1 else []
            assert table.send(game["turn"], "exchanges", {"gifts": gifts}).ok
        else:
            table.send(*table.next_move(game))


def test_a_polish_game_by_touch_on_a_phone(site_api, browser, running):
    screen = {"width": 390, "height": 664}
    phone = running(Visitor(browser, locale="en", viewport=screen, has_touch=True))
    page, table, steps = phone.page, polish_game(site_api), []

    for step in steps_of_polish_game(table, phone):
        if step == "trump":
            assert sorted(phone.hand()) == DEAL["hands"][0][:6]
        elif step == "discard":
            assert page.inner_text(".chip.trump") == "Misère: 3 at most"
            assert page.inner_text("#seat-you .tally").strip() == "0 / max 3"
            assert page.text_content("#seat-right .tally") == "0 / max 8"
        elif step == "return":
            assert page.locator("#panel figure:has-text('Must go back') .card").count() == 1
            page.tap("#card-D5.barred", force=True)
            page.wait_for_selector("#toast:has-text('already goes back')")
        steps.append(step)

    assert (steps.count("return"), steps.count("play"), steps[-1]) == (1, 32, "finished")
    first, second = table.api.get(f"{table.path}/record", table.token(0)).json()["deals"]
    assert first["misere"]
    assert [each["returned"] for each in second["exchanges"] if each["given"]] == [["C2", "D5"]]
    assert phone.errors == []


def test_a_pass_is_used_up_and_a_grey_trump_says_why(site_api, visitor):
    page, rules = visitor.page, {"preset": "bulgarian", "trump_lead": "once_broken"}
    table = site_api.create(rules=rules, scripted_deals=[DEAL, STRONG_FIRST_SEAT], hints=True)
    page.route("**/hint", lambda route: route.fulfill(json={"pass": True}))
    visitor.resume(table, 0)

    page.click("#hint")
    page.click("#trump-pass.hinted")
    page.wait_for_selector("#trump-pass:disabled")
    visitor.play_until("play")

    page.locator("#hand .barred").first.click(force=True)
    page.wait_for_selector("#toast:has-text('until a trump has been played')")


def test_an_optional_gift_can_go_to_the_second_receiver_alone(site_api, visitor):
    page, table = visitor.page, before_two_gifts(site_api, rules={"exchange": "optional"})
    second = table.view(0)["you"]["gifts_due"][1]["to_seat"]
    visitor.resume(table, 0)
    assert page.inner_text("#confirm") == "Give none"

    page.click(f"#pile-{second}")
    page.click("#card-D2")
    page.click("#confirm")

    assert visitor.next_step() == "read exchange"
    (gift,) = table.view(0)["you"]["exchanges"]
    assert (gift["to_seat"], gift["given"]) == (second, ["D2"])
    assert visitor.errors == []


def test_a_gift_whose_return_is_chosen_has_one_recap_once_all_is_back(site_api, visitor):
    rules = {"exchange": "optional", "exchange_time": "after_contract", "trump_return": "chosen"}
    table = before_two_gifts(site_api, rules=rules)
    due = table.view(0)["you"]["gifts_due"]
    visitor.resume(table, 0)

    gifts = [
        {"to_seat": d["to_seat"], "cards": [c]} for d, c in zip(due, ["D2", "C2"], strict=True)
    ]
    assert table.send(0, "exchanges", {"gifts": gifts}).ok
    visitor.page.wait_for_selector("#panel[data-kind='return']")
    assert visitor.step_due() is False
    table.send(*table.next_move())

    assert visitor.next_step() == "read exchange"
    assert visitor.page.locator("#panel figure:has-text('You got back')").count() == 2
