"""What every SDK does on a bad link. The benchmark `links` times the same things."""

import pytest

from tests.clients.scene import FIRST_SEAT_DEALS, METHODS, PLAYS, POLLS
from tests.support.client import choose, new_key
from tests.support.processes import eventually

pytestmark = pytest.mark.full

# Longer than any test waits, so that none can pass by a connection timing out.
PATIENT = {"silence_ms": 600_000}


def at_first_lead(scene, **body):
    """The table that leads, on a wire of its own, and a card that it may play."""
    scene.seat(rules=FIRST_SEAT_DEALS, **body)
    scene.play_until("play")
    seat = scene.settle()["turn"]
    wire = scene.own_wire(seat, **PATIENT | {"streaming": scene.client["streaming"]})
    return scene.tables[seat], wire, scene.tables[seat].game["you"]["legal_cards"][0]


def shows_its_game(table):
    return eventually(lambda: table.heard["preview"][-1] == table.game)


def test_a_tap_shows_at_once_and_a_refusal_puts_it_back(scene):
    table, wire, card = at_first_lead(scene)
    before, wire.delay = table.game, 0.15
    with wire.tunnel("dropped"):
        shown = table.tap("play", card)
        scene.operate("hold")

    assert shown["trick"] == [{"seat": table.seat, "card": card}]
    assert card not in shown["you"]["hand"]
    assert table.outcome() in {"paused", "stale_version"}
    assert shown in table.heard["preview"]
    shows_its_game(table)
    assert (table.game["trick"], table.game["you"]["hand"]) == ([], before["you"]["hand"])


@pytest.mark.parametrize(("kind", "copies"), [("dropped", 0), ("frozen", 3)])
def test_a_move_waits_through_a_tunnel_and_is_made_once(scene, kind, copies):
    table, wire, card = at_first_lead(scene)
    other = table.game["you"]["legal_cards"][1]
    with wire.tunnel(kind):
        shown = table.tap("play", card)
        assert table.tap("play", other) == shown  # the first tap is the one that counts
        # Where connections fail at once, this is more than the attempts of any other request.
        tries = len(wire.sent) + (0 if copies else 14)
        eventually(lambda: len(wire.sent) >= tries and len(wire.keys(PLAYS)) >= copies, 40)
        assert not table.heard["settled"]

    def lost_copies():
        return b"".join(wire.sent[: wire.frozen]).count(card_sent)

    card_sent = f'"card":"{card}"'.encode()
    lost_in_the_tunnel = lost_copies()
    assert (table.outcome(), table.outcome()) == (shown["version"] + 1, "stale_version")
    assert lost_copies() == lost_in_the_tunnel >= copies  # so the very next copy got through
    assert scene.catch_up()["trick"] == shown["trick"]
    shows_its_game(table)
    scene.check()


def test_a_waiting_move_is_overtaken_by_the_clock(scene):
    table, wire, card = at_first_lead(scene, turn_seconds=600)
    with wire.tunnel("dropped"):
        table.tap("play", card)
        scene.sandbox("clock", advance_seconds=610)
        eventually(lambda: scene.read(table)["trick"])

    assert table.outcome() == "stale_version"
    assert len(scene.catch_up()["trick"]) == 1
    shows_its_game(table)


def test_a_waiting_move_can_be_cancelled(scene):
    table, wire, card = at_first_lead(scene)
    with wire.tunnel("dropped"):
        table.tap("play", card)
        table.call("cancel")
        assert table.outcome() == "cancelled"
        shows_its_game(table)
    table.call("reconnect")
    table.reach("live")
    assert scene.read(table)["trick"] == []


@pytest.mark.parametrize("streaming", [True, False])
def test_reconnecting_gives_up_every_dead_connection(scene, streaming):
    scene.client["streaming"] = streaming
    table, wire, card = at_first_lead(scene, reactions=["oops"])
    table.call("presence")  # which leaves an idle connection too
    wire.freeze()
    scene.tables[table.seat - 1].call("react", "oops")
    states = len(table.heard["state"])

    table.call("reconnect")

    eventually(lambda: table.heard["event"])
    assert table.heard["state"][states:] == ["connecting", "live"]

    wire.freeze()
    table.tap("play", card)
    table.call("reconnect")
    assert table.outcome() == scene.read(table)["version"]
    scene.check()


def test_a_move_whose_game_does_not_follow_reads_it(scene):
    table, wire, card = at_first_lead(scene)
    wire.silence_followers()
    table.call("play", card)
    assert table.game == scene.read(table)


def test_a_deal_costs_few_bytes(scene):
    scene.seat(rules={"deals": 12, "twelve_wins": False}, deal_seed="bytes")
    for _ in range(6):
        scene.sandbox(f"games/{scene.tables[0].id}/skip", until="exchange")
    scene.catch_up()
    by_stream, by_poll = scene.bytes_a_deal(1)
    assert 10_000 < by_stream <= 30_000
    assert by_stream < by_poll <= 55_000


def test_only_the_tables_used_last_hold_a_connection(scene):
    first, wire, card = at_first_lead(scene)
    first.call("close")
    seat = {"id": first.id, "token": first.token}
    tables = [scene.open("resume", seat, url=wire.url, max_streams=4) for _ in range(7)]
    scene.tables[first.seat] = tables[0]
    for table in tables:
        table.reach("live")
    eventually(lambda: len(wire.following) == 4 and len(wire.requests(POLLS)) >= 6)

    tables[0].call("play", card)

    eventually(lambda: all(table.game["trick"] for table in tables))
    eventually(lambda: len(wire.following) == 4)
    for table in tables[2:]:
        table.call("close")
    eventually(lambda: len(wire.following) == 2)


def is_away(scene, table):
    game = scene.api.get(f"/v1/games/{table.id}", scene.key).json()
    return game["seats"][table.seat].get("away", False)


@pytest.mark.parametrize("how", ["signal", "restart"])
def test_a_player_who_was_cut_off_is_back_when_the_app_is(scene, how):
    table, wire, _ = at_first_lead(scene, turn_seconds=600, away_after_timeouts=1)
    with wire.tunnel("dropped"):
        table.reach("offline")
        scene.sandbox("clock", advance_seconds=610)
        eventually(lambda: is_away(scene, table))
        if how == "restart":
            scene.own_wire(table.seat)
    eventually(lambda: not is_away(scene, table))


def test_a_player_who_lets_the_clock_run_out_stays_away(scene):
    table, wire, _ = at_first_lead(scene, turn_seconds=600, away_after_timeouts=1)
    scene.sandbox("clock", advance_seconds=610)
    eventually(lambda: table.game["seats"][table.seat].get("away"))
    table.call("reconnect")
    table.reach("live")
    table.call("presence")
    assert is_away(scene, table)
    assert not wire.requests(r"POST \S+/back")


def test_a_stored_key_gives_the_same_seat_after_a_restart(scene):
    host, key = scene.create(), new_key()
    join = {"invite_code": host.game["invite_code"], "name": "Bora"}
    first, again = (scene.runner.open("join", join, key, **scene.client) for _ in range(2))
    assert (first.seat, first.token) == (again.seat, again.token)
    assert scene.read(host)["phase"] == "waiting"


def check_preview(before, shown, after, events):
    """Whatever the preview changed is so in the Game that follows, or was undone by the service."""
    seat, you, hand = before["you"]["seat"], shown["you"], set(shown["you"]["hand"])
    own = [event for event in events if seat in (event.get("seat"), event.get("to_seat"))]
    changed = {name for name in before | shown if before.get(name) != shown.get(name)}
    assert {"turn", "you"} <= changed
    assert changed <= {"turn", "deadline", "you", "seats", "trick", "trump", "no_trump", "misere"}
    assert "turn" not in shown
    if "trick" in changed:
        assert shown["trick"] == (after["trick"] or after["last_trick"]["plays"])
    if any(event["type"] in ("deal_scored", "deal_passed") for event in events):
        return
    for name in "trump", "no_trump", "misere":
        assert shown.get(name) == after.get(name)
    assert you["discards"] == after["you"]["discards"]
    # The same entry may go on to bring the seat cards, or to take a forced return from it.
    came = {card for event in own[1:] for card in event.get("cards", ())}
    came |= {card for event in own for card in event.get("returned", ())}
    if own[0]["type"].endswith("_named"):
        came |= set(own[0].get("cards", ()))
    assert hand ^ set(after["you"]["hand"]) <= came
    held = [game["seats"][seat]["cards_held"] for game in (before, shown)]
    assert held[0] - held[1] == len(before["you"]["hand"]) - len(hand)


def take_back(scene, asker):
    asker.call("offer", "take_back")
    for table in scene.tables:
        version = scene.settle()["version"]
        if table is not asker:
            table.call("answerOffer", True, expected_version=version)


@pytest.mark.parametrize("preset", ["turkish", "polish", "bulgarian"])
def test_previews_hold_and_patches_rebuild_every_game(scene, preset):
    rng = scene.rng
    rules = {"preset": preset, "deals": 2, "twelve_wins": False}
    scene.seat(rules=rules, deal_seed=preset, offers=True, turn_seconds=3000)
    taken_back = 0
    while scene.settle()["phase"] != "finished":
        table = scene.on_turn()
        before = table.game
        if rng.random() < 0.1:
            rng.choice(scene.tables).call("reconnect")
        if before["phase"] == "trump":
            shown = table.tap("nameContract", rng.choice(before["you"]["legal_contracts"]))
        else:
            route, body = choose(before, rng)
            shown = table.tap(METHODS[route], *body.values())
        after = scene.read(table, version=table.outcome())
        check_preview(
            before, shown, after, scene.read(table, "/events", after=before["version"])["events"]
        )
        shows_its_game(table)
        if after["trick"] and taken_back < 3 and rng.random() < 0.1:
            scene.settle()
            take_back(scene, table)
            taken_back += 1
    assert taken_back
    scene.check()
    scene.check_games()
