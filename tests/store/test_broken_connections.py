"""A script that is sent again, because its connection broke, gets one more argument."""

from service.game.setup import Player
from tests.store.playing import create
from tests.support.processes import Redis


def test_the_lists_are_read_through_a_broken_connection(open_store, running, tmp_path):
    own = running(Redis(tmp_path))
    store = open_store(REDIS_URL=own.url)
    game_id = create(store, seats=(Player(kind="open"),) * 3)

    own.client.client_kill_filter(_type="normal")
    assert store.listings.results("", 10)[0] == []
    own.client.client_kill_filter(_type="normal")
    assert [table.id for table in store.listings.open_tables(None, 10)[0]] == [game_id]
