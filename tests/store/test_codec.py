import json
from typing import get_args

import pytest

from service.game import events
from service.game.cards import DECK
from service.game.exchange import GiftDue
from service.game.rules import PRESETS
from service.game.setup import Player, ScriptedDeal, Setup, Transfer
from service.store.codec import CorruptLog, Entry, Grant, decode, encode

CARDS = tuple(DECK)
HANDS, KITTY = (CARDS[:16], CARDS[16:32], CARDS[32:48]), CARDS[48:]
SCRIPT = (ScriptedDeal(HANDS, KITTY, (Transfer(0, 1, CARDS[:1]),), "clubs", CARDS[1:5], KITTY),)
EXAMPLES = [
    events.GameCreated(Setup(PRESETS["turkish_overtake"], True, SCRIPT, 30, True, "code"), "ab"),
    events.SeatTaken(1, Player("bot", 'Ayşe "李" 🂡', "easy", "p1", "entropy")),
    events.SeatLeft(2),
    events.DealStarted(2, 1, HANDS, KITTY, (GiftDue(0, 1, 2),), None, "cd"),
    events.CardsExchanged(0, 1, CARDS[:2], CARDS[16:18]),
    events.TrumpNamed(1, "hearts"),
    events.CardsDiscarded(1, CARDS[:4]),
    events.KittyTaken(1, KITTY, ()),
    events.CardPlayed(2, CARDS[40]),
    events.TrickWon(0),
    events.TurnTimedOut(1),
    events.DealScored(2, (9, 4, 3), (1, -1, 0), "ef"),
    events.GameFinished("most_points", (0, 2)),
    events.RematchOffered(0, "0" * 22),
]
STORED = {"v": 1, "id": "abcdefghijkl", "at": 5, "seq": 7, "events": [["trump_named", 1, "hearts"]]}


def test_there_is_an_example_of_each_event_type():
    assert sorted(e.type for e in EXAMPLES) == sorted(cls.type for cls in get_args(events.Event))


@pytest.mark.parametrize("event", EXAMPLES, ids=lambda event: event.type)
def test_an_event_comes_back_as_it_went_in(event):
    entry = Entry("abcdefghijkl", 1_800_000_000_000, 9, (event,), "asked", (Grant(3, "d", "n"),))

    assert decode(encode(entry)) == entry


def test_the_stored_form_stays_the_same():
    entry = Entry("abcdefghijkl", 5, 7, (events.TrumpNamed(1, "hearts"),))

    assert json.loads(encode(entry)) == STORED


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"v": 2, "events": "another shape"}, "unknown format version 2"),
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
