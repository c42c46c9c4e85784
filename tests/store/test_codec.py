import json
from dataclasses import dataclass, fields
from typing import ClassVar, get_args

import pytest

from tests.logs.frozen import LOGS
from three58.game import events
from three58.game.cards import DECK
from three58.game.exchange import GiftDue
from three58.game.formats import BASE_FORMAT, FORMAT, since
from three58.game.rules import PRESETS, Rules
from three58.game.setup import Player, ScriptedDeal, Setup, Transfer
from three58.store.log.codec import (
    Codec,
    CorruptLog,
    Entry,
    Grant,
    NewerFormat,
    decode,
    encode,
)
from three58.store.log.upcasters import Rewrite
from three58.store.redis.connection import Script

# Add each new event and field here, and change none: stored games leave these defaults out.
ADDED = {
    "BreakStarted": (5,),
    "GameHeld": (5,),
    "GameReleased": (5,),
    "SeatReacted": (5,),
    "SeatReady": (5,),
    "SeatSubstituted": (5,),
    "Player.has_avatar": (5, False),
    "Setup.break_seconds": (5, None),
    "Setup.hold": (5, None),
    "Setup.bot_delay_ms": (5, None),
    "Setup.reactions": (5, ()),
}

CARDS = tuple(DECK)
HANDS, KITTY = (CARDS[:16], CARDS[16:32], CARDS[32:48]), CARDS[48:]
SCRIPT = (ScriptedDeal(HANDS, KITTY, (Transfer(0, 1, CARDS[:1]),), "clubs", CARDS[1:5], KITTY),)
EXAMPLES = [
    events.GameCreated(Setup(PRESETS["turkish_overtake"], True, SCRIPT, 30, True, "code"), "ab"),
    events.SeatTaken(1, Player("bot", "easy", 'Ayşe "李" 🂡', person=2)),
    events.SeatLeft(2),
    events.DealStarted(2, 1, HANDS, KITTY, (GiftDue(0, 1, 2),), None, "cd"),
    events.CardsExchanged(0, 1, CARDS[:2], CARDS[16:18]),
    events.ContractNamed(1, "hearts"),
    events.CardsDiscarded(1, CARDS[:4]),
    events.KittyTaken(1, KITTY, ()),
    events.CardPlayed(2, CARDS[40]),
    events.TrickWon(0),
    events.TurnTimedOut(1),
    events.DealScored(2, (9, 4, 3), (1, -1, 0), "ef"),
    events.GameFinished("most_points", (0, 2)),
    events.RematchOffered(0, "0" * 22),
    events.DealPassed(1),
    events.CardsGiven(0, 1, CARDS[:2]),
    events.CardPlayedOut(2, CARDS[40]),
    events.CardsTakenBack(1, CARDS[:3]),
    events.OfferMade(1, "pause"),
    events.OfferAccepted(2),
    events.OfferDeclined(0),
    events.GamePaused(1),
    events.GameResumed(0),
    events.RematchDeclined(2),
    events.SeatAway(1),
    events.SeatBack(1),
    events.InviteRenewed("code"),
    events.SeatSubstituted(1, Player(person=3)),
    events.BreakStarted(),
    events.SeatReady(2),
    events.GameHeld(),
    events.GameReleased(),
    events.SeatReacted(0, "well_played"),
]
STORED = {"v": 1, "id": "abcdefghijkl", "at": 5, "seq": 7, "events": [["trump_named", 1, "hearts"]]}


def test_there_is_an_example_of_each_event_type():
    assert sorted(e.type for e in EXAMPLES) == sorted(cls.type for cls in get_args(events.Event))


@pytest.mark.parametrize("event", EXAMPLES, ids=lambda event: event.type)
def test_an_event_comes_back_as_it_went_in(event):
    entry = Entry(
        "abcdefghijkl", 1_800_000_000_000, 9, (event,), "asked", (Grant(3, "d", "n"),), "player", -5
    )

    assert decode(encode(entry)) == entry


def test_the_stored_form_stays_the_same():
    entry = Entry("abcdefghijkl", 5, 7, (events.ContractNamed(1, "hearts"),))

    assert json.loads(encode(entry)) == STORED | {
        "v": 4,
        "events": [["contract_named", 1, "hearts", []]],
    }


@pytest.mark.parametrize(
    ("row", "contract"),
    [(["trump_named", 1, "hearts"], "hearts"), (["no_trump_named", 1], "no_trump")],
)
def test_the_older_ways_to_name_a_contract_are_read_as_todays(row, contract):
    entry = decode(json.dumps(STORED | {"v": 3, "events": [row]}).encode())

    assert entry.events == (events.ContractNamed(1, contract),)


def test_the_scripts_know_the_same_format():
    assert f"local FORMAT, OLDER, NEWER = {FORMAT}," in Script("log/header").source.decode()


def test_an_entry_of_a_later_release_is_told_from_a_damaged_one():
    with pytest.raises(NewerFormat):
        decode(json.dumps({"v": FORMAT + 1, "events": "another shape"}).encode())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"v": 0}, "unknown format version 0"),
        ({"events": [["card_eaten", 1, "AS"]]}, "unknown event type"),
        ({"events": [["card_played", 1]]}, "malformed entry"),
        ({"events": [["card_played", 1, "AS", "KS"]]}, "malformed entry"),
        ({"events": [["card_played", "AS", 1]]}, "malformed entry"),
        ({"events": [[]]}, "malformed entry"),
        ({"extra": 1}, "malformed entry"),
    ],
)
def test_what_this_release_does_not_know_fails_without_being_quoted(change, message):
    with pytest.raises(CorruptLog, match=f"^{message}$"):
        decode(json.dumps(STORED | change).encode())


@pytest.mark.parametrize("raw", [b"", b"[]", b'{"v":1', b'{"v":1,"id":"\xff"}'])
def test_damaged_bytes_fail(raw):
    with pytest.raises(CorruptLog):
        decode(raw)


def objects_in(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from objects_in(item)


def test_an_unknown_field_is_refused_at_any_depth():
    stored = json.loads(encode(Entry("abcdefghijkl", 5, 7, tuple(EXAMPLES))))
    objects = list(objects_in(stored["events"]))
    assert len(objects) == 6  # the set-up, its rules, a scripted deal, its exchange, two players

    for each in objects:
        each["from_a_later_release"] = True
        with pytest.raises(CorruptLog, match="unknown or missing field"):
            decode(json.dumps(stored).encode())
        del each["from_a_later_release"]


@dataclass(frozen=True)
class Mood:
    name: str = "calm"
    bold: bool = since(6, False)


@dataclass(frozen=True)
class Sighed:
    """An event of the base format that later releases have added to."""

    type: ClassVar[str] = "sighed"
    mood: Mood
    times: int = since(5, 1)
    loud: bool = since(7, False)


@dataclass(frozen=True)
class Winked:
    type: ClassVar[str] = "winked"
    since: ClassVar[int] = 5
    seat: int


def entry_of(*made):
    return Entry("abcdefghijkl", 5, 7, made)


@pytest.mark.parametrize(
    ("event", "stamp", "row"),
    [
        (Sighed(Mood()), 4, ["sighed", {"name": "calm"}]),
        (Sighed(Mood(), times=2), 5, ["sighed", {"name": "calm"}, 2]),
        (Sighed(Mood(bold=True)), 6, ["sighed", {"name": "calm", "bold": True}]),
        (Sighed(Mood(), loud=True), 7, ["sighed", {"name": "calm"}, 1, True]),
        (Winked(1), 5, ["winked", 1]),
    ],
)
def test_an_entry_is_stamped_with_the_lowest_format_that_can_read_it(event, stamp, row):
    later = Codec([Sighed, Winked], {}, newest=7)

    raw = later.encode(entry_of(event))

    assert raw.startswith(b'{"v":%d,' % stamp)
    assert (json.loads(raw)["events"], later.decode(raw)) == ([row], entry_of(event))


@pytest.mark.parametrize(("level", "stamp"), [("easy", 4), ("beginner", 5)])
def test_a_later_value_of_an_old_field_raises_the_stamp(level, stamp):
    entry = entry_of(events.SeatTaken(1, Player("bot", level)))

    assert json.loads(encode(entry))["v"] == stamp


def test_an_event_whose_meaning_has_changed_is_upcast_exactly_once():
    def count_from_one(row):
        row[1] += 1

    before = Codec([Winked], {}, newest=5)
    after = Codec([Winked], {6: (Rewrite("winked", count_from_one),)}, newest=6)

    for raw in before.encode(entry_of(Winked(0))), after.encode(entry_of(Winked(1))):
        assert after.decode(raw) == entry_of(Winked(1))


def later_additions():
    """The format of each later event, and the format and default of each later field."""
    for cls in (*get_args(events.Event), Setup, Rules, Player, ScriptedDeal, Transfer):
        if hasattr(cls, "since"):
            yield cls.__name__, (cls.since,)
        for field in fields(cls):
            if "since" in field.metadata:
                yield f"{cls.__name__}.{field.name}", (field.metadata["since"], field.default)


def test_what_was_added_keeps_its_format_and_its_default():
    found = dict(later_additions())

    assert found == ADDED
    assert max((added[0] for added in found.values()), default=BASE_FORMAT) == FORMAT


def test_what_the_base_format_stored_is_still_written_byte_for_byte():
    """This fails if a field was added without `since`."""
    frozen = json.loads((LOGS / f"v{BASE_FORMAT}/redis.json").read_text())
    logs = [value["list"] for key, value in frozen.items() if key.endswith(":log")]

    for raw in (raw.encode() for log in logs for raw in log):
        assert encode(decode(raw)) == raw
    assert len(logs) > 10
