from dataclasses import replace
from itertools import islice

import pytest

from service.game.rules import PRESETS, Rules
from service.store import keys
from service.store.log import Head
from service.tables.reader import Reader
from service.tables.table import SNAPSHOT_NOTE, Table
from tests.store.playing import stored_game


def settled(table):
    """Less the entries that it happens to have at hand."""
    return table._replace(recent=())


@pytest.mark.parametrize("preset", PRESETS)
def test_a_replay_from_the_snapshot_equals_one_from_the_start(open_store, preset):
    store, starts, replayed = open_store(), set(), None
    for index, live in enumerate(
        stored_game(store, replace(PRESETS[preset], deals=3, twelve_wins=False))
    ):
        replayed = (replayed or Table(live.id)).replaying(
            store.log.entries(live.id, index, index + 1)
        )
        tail = store.log.tail(live.id, Head(), "", SNAPSHOT_NOTE)
        starts.add(tail.start)

        resumed = Table.from_snapshot(live.id, tail.snapshot).replaying(tail.entries)
        assert settled(resumed) == settled(replayed)
        assert settled(Reader(store.log).read(live.id)) == settled(replayed) == settled(live)
    assert len(starts) == 3


@pytest.fixture
def second_deal(open_store):
    *_, table = islice(stored_game(open_store(), Rules(twelve_wins=False)), 60)
    assert table.game.deal.number == 2
    return table


def test_a_cold_read_needs_no_entry_of_an_earlier_deal(open_store, redis, second_deal):
    redis.client.lset(keys.of_game(second_deal.id)[0], 1, "unreadable")

    assert open_store().reader.read(second_deal.id) == second_deal


def test_a_missing_snapshot_is_harmless(open_store, redis, second_deal):
    assert redis.client.hdel(keys.of_game(second_deal.id)[2], SNAPSHOT_NOTE)

    assert open_store().reader.read(second_deal.id) == second_deal


@pytest.mark.parametrize(
    "snapshot", [b"", b"\xff\x00", b"{}", b'[51,"cut sho', b'[51,"",{"new":1},[]]', b"[9999,"]
)
def test_an_unreadable_snapshot_is_harmless(open_store, redis, second_deal, snapshot):
    redis.client.hset(keys.of_game(second_deal.id)[2], SNAPSHOT_NOTE, snapshot)

    assert open_store().reader.read(second_deal.id) == second_deal
