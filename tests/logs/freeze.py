"""Freeze games in many states into a new folder: `python -m tests.logs.freeze tests/logs/vN`.

It needs `faketime`, to set back Redis's clock, which all stored times are on. What was waiting is
then overdue on every machine, and the games are as old in the first test run as in any later one.
A new event or setting needs a game here that uses it.
"""

import base64
import contextlib
import json
import sys
import tempfile
from functools import partial
from itertools import count
from pathlib import Path

from tests.support.client import Api, Table, new_key
from tests.support.processes import API_KEY, Redis, Service, Worker, eventually
from tests.support.receiver import Receiver
from tests.support.stored import is_packed, queue_of
from three58.store.jobs import WEBHOOKS

PEOPLE = [{"name": name, "player_id": f"u{n}"} for n, name in enumerate(("Ayşe", "Bora", "明"))]
WITH_AVATARS = [person | {"avatar": f"face-{n}"} for n, person in enumerate(PEOPLE)]


class Recorder(Api):
    """Gives each write a key, and keeps it for a retry. Of plays, it keeps a few."""

    def __init__(self, url):
        super().__init__(url)
        self.retries, self.plays = [], count()

    def post(self, path, body=None, token=None, key=None):
        key = key or new_key()
        response = super().post(path, body, token, key=key)
        assert response.ok, response.text
        answer = response.json() if response.content else None
        if not path.endswith("/plays") or answer["phase"] != "play" or next(self.plays) % 80 == 0:
            sent = {"path": path, "body": body, "token": token, "key": key}
            self.retries.append(sent | {"status": response.status_code, "answer": answer})
        return response


def start(api, deals=1, **body):
    rules = {"deals": deals, "twelve_wins": False}
    return api.create(**{"seats": PEOPLE, "rules": rules} | body)


def holding(cards, deal=1):
    return lambda game: (game["deal"], sum(s["cards_held"] for s in game["seats"])) == (deal, cards)


def rematch(table, seats):
    seatings = [table.send(seat, "rematch", {"entropy": f"e{seat}"}).json() for seat in seats]
    tokens = [token for seating in seatings for token in seating["seat_tokens"]]
    return Table(table.api, {"game": seatings[-1]["game"], "seat_tokens": tokens})


def mid_exchange(api):
    """One seat has given, and another has yet to. Few deals end so, so the others are deleted."""
    while True:
        kept, table = len(api.retries), start(api, deals=2)
        table.play(lambda game: game["deal"] == 2)
        if table.send(*table.next_move()).json()["phase"] == "exchange":
            return table
        api.request("DELETE", table.path, API_KEY)
        del api.retries[kept:]


def packed(api, packing_api, redis):
    """With many settings, a renewed invitation, and a player who went away and came back."""
    table = start(
        api,
        seats=[*PEOPLE[:2], {"kind": "open"}],
        rules={"deals": 1, "twelve_wins": False, "first_dealer": "first_seat"},
        turn_seconds=3_600,
        away_seconds=1,
        away_after_timeouts=2,
        abandon_seconds=86_400,
        hints=True,
        managed=True,
        reference="masa-7",
        bot_seed=358,
        bot_delay_ms=200,
    )
    api.retries.pop()  # its answer shows the code that is now replaced
    table.view(1)
    invite = api.post(f"{table.path}/invite", None, API_KEY).json()
    table.tokens |= Table(api, api.post("/v1/joins", invite | PEOPLE[2], API_KEY).json()).tokens
    table.view(2)
    table.wait_for(lambda game: game["phase"] == "play", 60)  # seat 0 has not been seen
    table.send(0, "back")
    table.play(holding(1))
    seat, route, body = table.next_move()
    packing_api.post(f"{table.path}/{route}", body, table.token(seat))
    eventually(lambda: is_packed(redis, table.id))
    return table


def other_rules(api):
    """Every option that format 3 added, resumed from a record of a deal with no trump."""
    rules = {"preset": "turkish_no_trump", "targets": "nine_five_two", "points_to_win": 99}
    first = start(api, rules=rules | {"deals": 2, "twelve_wins": False})
    first.send(first.view()["turn"], "no-trump")
    first.play(lambda game: game["deal"] == 2)
    record = api.get(f"{first.path}/record", API_KEY).json()
    return first, api.create(seats=[{}] * 3, record=record | {"names": []})


def polish(api):
    """Every option that format 4 added, with a pass, a misère and a return yet to be chosen."""
    rules = {"preset": "polish", "passes": 1, "overtake_trumps": True, "must_undertrump": False}
    while True:
        kept = len(api.retries)
        table = start(api, rules=rules | {"trump_lead": "once_broken", "deals": 2})
        table.send(0, "pass")
        table.send(0, "misere")
        if table.play(lambda game: game["phase"] == "return")["phase"] == "return":
            return table
        api.request("DELETE", table.path, API_KEY)
        del api.retries[kept:]


def agreeing(api):
    """With a take-back, a claim, a pause, a refused offer, a bank and a second device."""
    for seed in count():
        kept = len(api.retries)
        settings = {"turn_seconds": 3_600, "bank_seconds": 600, "turn_webhooks": False}
        table = start(api, deals=2, offers=True, deal_seed=str(seed), **settings)
        game = table.play(partial(can_claim_or_has_dealt, table))
        if game["deal"] == 1:
            break
        api.request("DELETE", table.path, API_KEY)
        del api.retries[kept:]
    table.send(game["turn"], "claim")
    seat = (table.play(holding(47, deal=2))["turn"] + 2) % 3
    for kind, accept in (("take_back", True), ("pause", True), ("end", False)):
        table.send(seat, "offers", {"kind": kind})
        table.send((seat + 1) % 3, "offers/answer", {"accept": True})
        table.send((seat + 2) % 3, "offers/answer", {"accept": accept})
    table.send(seat, "resume")
    api.post(f"{table.path}/seats/0/token", {"keep_others": True}, API_KEY)
    return table


def in_break(api):
    """With avatars, a reaction, and one player who is ready."""
    table = start(api, deals=2, seats=WITH_AVATARS, break_seconds=300, reactions=["oops", "bravo"])
    table.play(lambda game: game["phase"] == "break")
    table.send(1, "reactions", {"reaction": "bravo"})
    table.send(0, "ready")
    return table


def held_between_deals(api):
    table = start(api, deals=2, hold="each_deal")
    api.post(f"{table.path}/release", None, API_KEY)
    table.play(lambda game: game["phase"] == "break")
    return table


def substituted(api):
    """It is held in the middle of its deal. Seat 0 has played from each of two devices."""
    table = start(api)
    table.play(holding(18))
    tablet = api.post(f"{table.path}/seats/0/token", {"keep_others": True}, API_KEY).json()
    table.play(holding(15))
    table.tokens[0] = tablet["token"]
    table.send(1, "leave")
    person = {"name": "Ece", "player_id": "u8", "avatar": "face-8"}
    table.tokens |= Table(
        api, api.post(f"{table.path}/seats/1/player", person, API_KEY).json()
    ).tokens
    table.play(holding(7))
    api.post(f"{table.path}/hold", None, API_KEY)
    return table


def with_beginner(api):
    """The bot has yet to move, so no worker is needed."""
    seats = [{}, {}, {"kind": "bot", "level": "beginner"}]
    table = start(
        api, seats=seats, rules={"deals": 1, "twelve_wins": False, "first_dealer": "first_seat"}
    )
    table.send(0, "trump", {"suit": "hearts"})
    return table


def can_claim_or_has_dealt(table, game):
    return game["deal"] == 2 or table.view(game["turn"])["you"]["can_claim"]


def erased(api):
    """Its writes are not kept for retries, since their answers held the name."""
    kept, table = len(api.retries), start(api, seats=[{}, {"name": "Deniz", "player_id": "u9"}, {}])
    table.play(holding(40))
    api.post("/v1/erasures", {"player_id": "u9"}, API_KEY)
    del api.retries[kept:], table.tokens[1]
    return table


def play(api, hooked_api, packing_api, worker, redis):
    """The games by name. One server queues webhooks, and one has a game packed as it ends."""
    with worker(THREE58_PACK_AFTER_SECONDS=0):
        packed_game = packed(api, packing_api, redis)

    with worker():
        aborted = start(api, turn_seconds=1, away_after_timeouts=1)
        aborted.wait_for(lambda game: any(seat.get("away") for seat in game["seats"]), 60)
        api.post(f"{aborted.path}/abort", None, API_KEY)
        aborted.send(0, "rematch/decline")

        left_and_finished = start(api)
        left_and_finished.play(holding(9))
        left_and_finished.send(1, "leave")
        del left_and_finished.tokens[1]
        left_and_finished.play_with_bots()

        webhooks = start(hooked_api, seats=WITH_AVATARS)
        failed_once = queue_of(WEBHOOKS, webhooks.id), 0, -1
        eventually(lambda: [job[-2:] for job in redis.zrange(*failed_once)] == [b":1"] * 2)

    Table(api, webhooks.seating).play(holding(1))
    webhooks.play()

    waiting = start(api, seats=[PEOPLE[0], {"kind": "open"}, {"kind": "open"}])
    join = {"invite_code": waiting.seating["invite_code"], **PEOPLE[1]}
    Table(api, api.post("/v1/joins", join, API_KEY).json()).send(1, "leave")

    left = start(api)
    leaver = left.play(holding(20))["turn"]
    left.send(leaver, "leave")
    del left.tokens[leaver]

    clock = start(api, turn_seconds=3_600)
    clock.play(holding(10))

    finished = start(api)
    finished.play()

    long = start(api, deals=2)
    long.play(holding(30))
    long.tokens[2] = api.post(f"{long.path}/seats/2/token", None, API_KEY).json()["token"]
    long.play(holding(42, deal=2))
    record = api.get(f"{long.path}/record", API_KEY).json()

    no_trump, no_trump_resumed = other_rules(api)
    return {
        "waiting": waiting,
        "mid_exchange": mid_exchange(api),
        "left": left,
        "clock": clock,
        "webhooks": webhooks,
        "finished": finished,
        "rematch_waiting": rematch(finished, [0]),
        "left_and_finished": left_and_finished,
        "rematch_with_bot": rematch(left_and_finished, [0, 2]),
        "in_play": long,
        "resumed": api.create(record=record),  # several deals in one entry
        "packed": packed_game,
        "erased": erased(api),
        "aborted": aborted,
        "polish": polish(api),
        "agreeing": agreeing(api),
        "no_trump": no_trump,
        "no_trump_resumed": no_trump_resumed,
        "in_break": in_break(api),
        "held_at_start": start(api, hold="start"),
        "held_between_deals": held_between_deals(api),
        "substituted": substituted(api),
        "with_beginner": with_beginner(api),
    }


def reads(api, tables):
    for name, table in tables.items():
        seated = list(table.tokens.values())
        yield from ((table.path, token) for token in (API_KEY, seated[-1]))
        if name in ("mid_exchange", "left_and_finished", "packed", "erased", "aborted", "in_break"):
            yield f"{table.path}/events?limit=1000", seated[0]
        if name == "substituted":
            yield f"{table.path}/audit", API_KEY
        yield f"{table.path}/record", table.spectator
        if name in ("in_play", "resumed", "left_and_finished", "packed"):
            turning = ("deal_started", "seat_left", "seat_away", "rematch_offered")
            marks = [event["seq"] for event in table.events() if event["type"] in turning]
            steps = (0,) if name == "resumed" else (-1, 0, 40)
            versions = {0} | {max(0, mark + step) for mark in marks for step in steps}
            for version in sorted(v for v in versions if v <= table.view()["version"]):
                yield f"{table.path}?version={version}", seated[version % len(seated)]
    for query in ("player_id=u1", "player_id=u1&status=left", "status=waiting", "status=held"):
        yield f"/v1/games?{query}", API_KEY
    yield "/v1/results", API_KEY


def note(value):
    try:
        return value.decode()
    except UnicodeDecodeError:  # a piece of a pack
        return {"base64": base64.b64encode(value).decode()}


def dump(redis):
    readers = {
        "list": lambda key: [entry.decode() for entry in redis.lrange(key, 0, -1)],
        "string": lambda key: redis.get(key).decode(),
        "zset": lambda key: {k.decode(): v for k, v in redis.zrange(key, 0, -1, withscores=True)},
        "hash": lambda key: {k.decode(): note(v) for k, v in redis.hgetall(key).items()},
    }
    kinds = {key.decode(): redis.type(key).decode() for key in sorted(redis.keys())}
    return {key: {kind: readers[kind](key)} for key, kind in kinds.items()}


def freeze(running, scratch):
    """The contents of each file."""
    redis, receiver = Redis(scratch), running(Receiver())
    redis.command[:0] = "faketime", "--exclude-monotonic", "-f", "-3y"
    running(redis)
    hooked = {"REDIS_URL": redis.url, **receiver.settings}
    api = running(Recorder(running(Service(scratch, REDIS_URL=redis.url)).url))
    hooked_api = running(Api(running(Service(scratch, **hooked)).url))
    packing = running(Service(scratch, REDIS_URL=redis.url, THREE58_PACK_AFTER_SECONDS=0))
    worker = partial(Worker, scratch, REDIS_URL=redis.url)
    tables = play(api, hooked_api, running(Api(packing.url)), worker, redis.client)

    def answered(sent):  # not if its token has since been replaced or given up
        return Api.post(api, sent["path"], sent["body"], sent["token"], key=sent["key"]).ok

    files = {
        "redis.json": dump(redis.client),
        "retries.jsonl": list(filter(answered, api.retries)),
        "reads.jsonl": [
            {"path": path, "token": token, "answer": api.get(path, token).json()}
            for path, token in reads(api, tables)
        ],
        "unfinished.json": {"invite_code": tables["waiting"].seating["invite_code"]}
        | {
            name: {
                "game": {"id": table.id},
                "seat_tokens": [{"seat": s, "token": t} for s, t in table.tokens.items()],
            }
            for name, table in tables.items()
        },
    }

    def delivered():
        sent = {attempt.id: json.loads(attempt.body) for attempt in receiver.seen[:]}
        ours = {id: body for id, body in sent.items() if tables["webhooks"].id in id}
        return len(ours) == 4 and ours

    running(Worker(scratch, **hooked))
    return files | {"webhooks.json": eventually(delivered)}


def write(folder):
    with tempfile.TemporaryDirectory() as scratch, contextlib.ExitStack() as stack:
        files = freeze(stack.enter_context, Path(scratch))
    folder.mkdir()
    for name, content in files.items():
        rows, indent = (content, None) if name.endswith(".jsonl") else ([content], 1)
        text = "".join(json.dumps(row, ensure_ascii=False, indent=indent) + "\n" for row in rows)
        (folder / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    write(Path(sys.argv[1]))
