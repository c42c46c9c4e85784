"""One list of scenarios for every SDK. `test_bad_links.py` has those about the network."""

import re
import time

import pytest

from tests.clients.remote import Refused
from tests.clients.scene import FIRST_SEAT_DEALS, PLAYS, POLLS, STREAMS, Scene
from tests.support.processes import API_KEY, Redis, Service, eventually, now

pytestmark = pytest.mark.full

TWO_DEALS = FIRST_SEAT_DEALS | {"deals": 2, "exchange": "none", "twelve_wins": False}


@pytest.mark.parametrize("preset", ["turkish", "polish"])
def test_a_whole_game(scene, preset):
    scene.seat(rules={"preset": preset, "deals": 2, "twelve_wins": False}, deal_seed="scenarios")
    scene.play_until("finished")
    scene.check()
    assert scene.wire.requests(POLLS)
    assert scene.wire.requests(STREAMS)
    assert len(set(scene.wire.keys(PLAYS))) == 2 * 48


def test_lost_replies_are_fetched_again_and_nothing_is_done_twice(scene):
    scene.fault("createGame", "lost_reply")
    scene.fault("joinGame", "lost_reply")
    scene.seat()
    scene.play_until("play")
    scene.fault("playCard", "lost_reply", 2)
    scene.move()
    scene.check()
    assert len(scene.settle()["trick"]) == 1
    for pattern, sent, distinct in [("POST /v1/games ", 2, 1), ("POST /v1/joins", 3, 2)]:
        keys = scene.wire.keys(pattern)
        assert (len(keys), len(set(keys))) == (sent, distinct)
    first, *others = scene.wire.keys(PLAYS)
    assert others == [first, first]


@pytest.mark.parametrize("fault", ["rate_limited", "unavailable"])
def test_a_move_waits_for_retry_after(scene, fault):
    scene.seat()
    scene.play_until("play")
    scene.fault("playCard", fault)
    began = time.monotonic()
    scene.move()
    assert time.monotonic() - began >= 1
    first, second = scene.wire.keys(PLAYS)
    assert first == second
    scene.check()


@pytest.mark.parametrize(
    ("of_streams", "of_polls"), [("cut_stream", "lost_reply"), ("rate_limited", "rate_limited")]
)
def test_following_goes_on_after_a_fault(scene, of_streams, of_polls):
    scene.fault("streamEvents", of_streams, 2)
    scene.fault("listEvents", of_polls)
    scene.seat()
    scene.play_until("play")
    eventually(lambda: len(scene.wire.requests(STREAMS)) > 2)
    scene.move()
    scene.check()


def test_a_silent_connection_is_given_up(scene):
    scene.client["silence_ms"] = 2000
    scene.seat()
    for table in scene.tables:
        table.reach("live")
    scene.wire.silence_followers()
    scene.move()
    scene.check()


def test_a_refusal_has_its_code_and_a_late_tap_does_not_land(scene):
    with pytest.raises(Refused, match=r"404, 'invite_not_found'"):
        scene.open("join", {"invite_code": "none-such"})
    scene.seat()
    scene.play_until("play")
    scene.move()
    table = scene.on_turn()
    card, version = table.game["you"]["legal_cards"][0], table.game["version"]
    with pytest.raises(Refused, match=r"409, 'stale_version'"):
        table.call("play", card, expected_version=version - 1)
    table.call("play", card)
    sent = b"".join(scene.wire.sent).decode()
    assert re.search(rf'"expected_version": ?{version}\b', sent)
    scene.check()


def test_offers(scene):
    scene.seat(offers=True)
    scene.play_until("play")
    asker = scene.on_turn()
    scene.move()

    def agree_to(kind):
        scene.settle()
        asker.call("offer", kind)
        for table in scene.tables:
            scene.settle()
            if table is not asker:
                table.call("answerOffer", True)
        return scene.settle()

    assert agree_to("take_back")["trick"] == []
    assert agree_to("pause")["paused"]
    asker.call("resumePlay")
    assert "paused" not in scene.settle()
    assert agree_to("end")["result"]["reason"] == "agreed"
    scene.check()


@pytest.mark.parametrize("accept", [True, False])
def test_an_answer_never_lands_on_a_later_offer(scene, accept):
    scene.seat(offers=True)
    asker, *others = scene.tables
    asker.call("offer", "pause")
    shown = scene.settle()["version"]
    asker.call("answerOffer", False)
    asker.call("offer", "end")
    version = scene.settle()["version"]

    for table in others:
        for options in {}, {}, {"expected_version": shown}:  # a second tap fares no better
            with pytest.raises(Refused, match=r"409, 'stale_version'"):
                table.call("answerOffer", accept, **options)
    assert scene.read(asker)["version"] == version

    for table in others:
        table.call("answerOffer", True, expected_version=version)
    assert scene.settle()["result"]["reason"] == "agreed"


def test_an_offer_from_before_the_players_last_move_hinders_no_answer(scene):
    scene.seat(offers=True)
    turn = scene.settle()["turn"]
    mover, asker = scene.tables[turn], scene.tables[turn - 1]
    asker.call("offer", "pause")
    scene.move()
    scene.settle()
    asker.call("offer", "end")
    scene.settle()
    mover.call("answerOffer", True)
    assert scene.settle()["offer"]["waiting_for"] == [(turn + 1) % 3]


def turns_heard(table, count):
    """The version of each Game in which the table asked for a move, once there are `count`."""
    eventually(lambda: len(table.heard["turn"]) >= count)
    return [game["version"] for game in table.heard["turn"]]


def test_a_break_has_a_countdown_and_no_turn_until_everyone_is_ready(scene):
    scene.seat(rules=TWO_DEALS, break_seconds=300, turn_seconds=3000)
    scene.sandbox(f"games/{scene.tables[0].id}/skip", until="break")
    assert scene.countdowns() == (False, True)
    scene.sandbox("clock", advance_seconds=100)
    for table in scene.tables:
        table.call("hearTurns")
        eventually(lambda t=table: 100 < t.call("breakSecondsLeft") <= 201)
        assert scene.settle()["phase"] == "break"
        table.call("ready")

    assert scene.countdowns() == (True, False)
    dealer = scene.on_turn()
    assert turns_heard(dealer, 1) == [dealer.game["version"]]
    assert [table for table in scene.tables if table.heard["turn"]] == [dealer]
    scene.check()


@pytest.mark.parametrize("deal", [1, 2])
def test_a_table_that_is_held_before_a_deal_has_no_turn_and_no_countdown(scene, deal):
    scene.seat(rules=TWO_DEALS, hold="each_deal", break_seconds=300, turn_seconds=3000)
    if deal == 2:
        scene.operate("release")
        scene.sandbox(f"games/{scene.tables[0].id}/skip", until="break")
    assert scene.countdowns() == (False, False)
    for table in scene.tables:
        table.call("hearTurns")
        table.call("ready")

    scene.operate("release")

    assert scene.countdowns() == (True, False)
    dealer = scene.on_turn()
    assert (turns_heard(dealer, 1), dealer.game["deal"]) == ([dealer.game["version"]], deal)
    assert [table for table in scene.tables if table.heard["turn"]] == [dealer]


def test_a_turn_that_a_hold_cut_short_is_given_again_on_release(scene):
    scene.seat(turn_seconds=3000)
    dealer = scene.on_turn()
    dealer.call("hearTurns")
    (first,) = turns_heard(dealer, 1)

    scene.operate("hold")
    assert scene.countdowns() == (False, False)
    with pytest.raises(Refused, match=r"409, 'paused'"):
        dealer.call("nameTrump", "hearts")
    released = scene.operate("release").json()["version"]

    assert turns_heard(dealer, 2) == [first, released]
    assert scene.countdowns() == (True, False)


def test_a_substitute_resumes_with_their_token_and_has_the_seats_turn(scene):
    scene.seat(rules=FIRST_SEAT_DEALS, turn_seconds=3000)
    leaver = scene.tables[0]
    scene.operate("hold")
    scene.operate("seats/0/leave")
    leaver.reach("gone")
    (seat,) = scene.operate("seats/0/player", {"name": "Derya"}).json()["seat_tokens"]
    substitute = scene.tables[0] = scene.open("resume", {"id": leaver.id, "token": seat["token"]})
    substitute.call("hearTurns")

    released = scene.operate("release").json()["version"]

    assert turns_heard(substitute, 1) == [released]
    assert substitute.game["you"]["hand"] == leaver.game["you"]["hand"]
    assert scene.countdowns() == (True, False)
    scene.play_until("play")
    scene.check()


def test_everyone_sees_an_avatar(scene):
    host = scene.create(seats=[{"avatar": "owl"}, {"kind": "open"}, {"kind": "open"}])
    guest = scene.open("join", {"invite_code": host.game["invite_code"], "avatar": "fox"})
    scene.tables.append(guest)
    for game in scene.catch_up(), guest.game:
        assert [seat.get("avatar") for seat in game["seats"]] == ["owl", "fox", None]


def test_a_reaction_is_heard_but_is_no_new_turn_and_spoils_no_move(scene):
    scene.seat(reactions=["oops"], turn_seconds=3000, bank_seconds=60)
    dealer = scene.on_turn()
    dealer.call("hearTurns")
    (shown,) = turns_heard(dealer, 1)

    scene.fault("sendReaction", "lost_reply")
    for table in scene.tables:
        table.call("react", "oops")
    with pytest.raises(Refused, match=r"409, 'reaction_not_allowed'"):
        dealer.call("react", "hooray")
    scene.settle()
    dealer.call("nameTrump", "hearts", expected_version=shown)

    assert turns_heard(dealer, 2) == [shown, scene.settle()["version"]]
    scene.check()
    for table in scene.tables:
        heard = [event for event in table.heard["event"] if event["type"] == "seat_reacted"]
        assert [(each["seat"], each["reaction"]) for each in heard] == [
            (seat, "oops") for seat in range(3)
        ]


def test_a_reaction_neither_spoils_an_answer_nor_lets_it_land_on_a_later_offer(scene):
    scene.seat(offers=True, reactions=["oops"])
    asker, prompt, slow = scene.tables
    asker.call("offer", "pause")
    scene.settle()
    prompt.call("react", "oops")
    prompt.call("answerOffer", False)
    scene.settle()
    asker.call("offer", "end")
    scene.settle()

    slow.call("react", "oops")

    with pytest.raises(Refused, match=r"409, 'stale_version'"):
        slow.call("answerOffer", True)


def connected(scene, table):
    seats = scene.api.get(f"/v1/games/{table.id}/presence", scene.key).json()["seats"]
    return [seat["connected"] for seat in seats]


def test_an_api_key_makes_no_player_look_connected_until_it_plays(scene):
    body = {"seats": [{}, {"kind": "open"}, {"kind": "open"}], "rules": FIRST_SEAT_DEALS}
    host = scene.open("create", body, api_key=scene.key)
    host.call("renewInvite")
    host.call("addSpectatorToken")
    join = scene.api.post(f"/v1/games/{host.id}/invite", token=scene.key).json()
    guest = scene.open("join", join, api_key=scene.key, streaming=False)
    host.call("fillWithBots", "easy")
    guest.call("presence")
    eventually(lambda: host.game["phase"] == guest.game["phase"] == "trump")
    assert connected(scene, host) == [False, False, True]

    host.call("nameTrump", "hearts")
    eventually(lambda: host.game["phase"] == "discard" and host.game == scene.read(host))
    scene.sandbox("clock", advance_seconds=60)
    eventually(lambda: connected(scene, host) == [True, False, True])

    guest.call("sitDown")
    eventually(lambda: len(guest.game.get("you", {}).get("hand", ())) == 16)
    assert connected(scene, host) == [True, True, True]


def test_a_rematch_asked_for_with_an_api_key_is_only_watched(scene):
    body = {"seats": [{}, {"kind": "bot"}, {"kind": "bot"}], "rules": FIRST_SEAT_DEALS}
    host = scene.open("create", body, api_key=scene.key)
    scene.sandbox(f"games/{host.id}/skip", until="finished")
    again = host.rematch()
    again.reach("live")
    scene.sandbox("clock", advance_seconds=60)
    assert connected(scene, again) == [False, True, True]


def test_the_countdown_follows_the_sandboxs_clock(scene):
    scene.seat(turn_seconds=3000)
    scene.move()  # after which each table is known to be following
    scene.settle()
    for most in 2000, 1000:
        scene.sandbox("clock", advance_seconds=1000)
        for table in scene.tables:
            eventually(lambda t=table, most=most: most - 100 < t.call("secondsLeft") <= most + 1)


def test_a_lobby_a_second_device_and_a_rematch(scene):
    host = scene.create()
    old_code = host.game["invite_code"]
    host.call("renewInvite")
    eventually(lambda: host.game["invite_code"] != old_code)
    guest = scene.open("join", {"invite_code": host.game["invite_code"]})
    host.call("removePlayer", guest.seat)
    guest.reach("gone")
    watching = host.call("addSpectatorToken")["spectator_token"]
    assert "you" not in scene.api.get(f"/v1/games/{host.id}", watching).json()
    host.call("fillWithBots", "easy")
    scene.sandbox(f"games/{host.id}/skip", until="finished")
    scene.tables.append(scene.open("resume", {"id": host.id, "token": host.token}))
    scene.check()
    host.call("declineRematch")
    again = host.rematch()
    assert again.game["previous_id"] == host.id
    again.call("leave")
    again.reach("closed")
    assert scene.read(again)["status"] == 401


def test_a_wrong_device_clock_is_allowed_for(scene):
    scene.wire.rewrite = lambda answer: re.sub(rb"(?<=\nDate: .{12})\d{4}", b"2099", answer)
    table = scene.create()
    years = (table.call("serviceTime") - now()) / (365.25 * 86_400_000)
    assert round(years) == 2099 - time.gmtime().tm_year


def test_a_deadline_that_passes_with_no_move_is_read_again(scene):
    scene.wire.rewrite = lambda answer: re.sub(rb'(?<="deadline":")\d{4}', b"2001", answer)
    scene.seat(turn_seconds=600)
    assert all(table.game["deadline"].startswith("2001") for table in scene.tables)
    scene.wire.rewrite = lambda answer: answer
    scene.check()


def test_a_restart_and_then_a_log_that_went_back(runner, running, tmp_path):
    """On a Redis that outlives the service, which the sandbox's does not."""
    redis = running(Redis(tmp_path))
    service = running(Service(tmp_path, REDIS_URL=redis.url))
    scene = Scene(runner, running, service.url, API_KEY)
    try:
        scene.seat()
        scene.play_until("play")
        kept = scene.settle()["version"]
        backup = {key: redis.client.dump(key) for key in redis.client.scan_iter()}

        service.kill()
        for table in scene.tables:
            table.reach("offline")
        service.start()
        scene.move()
        scene.move()
        scene.check()

        service.kill()
        redis.client.flushall()
        for key, value in backup.items():
            if value:
                redis.client.restore(key, 0, value)
        service.start()
        eventually(lambda: all(table.heard["reset"] for table in scene.tables))
        for table in scene.tables:
            table.reach("live")
            (table.first,) = table.heard["reset"]
            assert table.first["version"] == table.game["version"] == kept
            table.heard.clear()
        for _ in range(4):
            scene.move()
        scene.check()
        scene.check_games()
    finally:
        runner.close_tables()
