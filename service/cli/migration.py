"""`three58 migrate`: bring the games that an earlier release stored into this one's indexes.

Every step adds only what is missing, so it can run beside live play, and again.
"""

import sys

import click

from service.bootstrap import Services
from service.store import keys
from service.store.codec import CorruptLog
from service.store.indexes import ACTIVE, LEFT
from service.store.jobs import PACKS
from service.store.redis.connection import StoreError, Unavailable
from service.tables import rewriting
from service.tables.subscribers.lookups import is_open


def run(services: Services) -> None:
    seen = packed = unreadable = 0
    try:
        for game_id in services.events.game_ids():
            try:
                packed += _migrate(services, game_id)
                seen += 1
            except (CorruptLog, StoreError) as error:
                click.echo(f"three58: game {game_id} cannot be read: {error}", err=True)
                unreadable += 1
    except Unavailable as error:
        sys.exit(f"three58: stopped after {seen} games; run it again once Redis is back: {error}")
    click.echo(f"{seen} games are indexed, and {packed} were packed now.")
    sys.exit(1 if unreadable else 0)


def _migrate(services: Services, game_id: str) -> bool:
    """Whether it packed the game."""
    table, settings = services.queries.search(game_id)[0], services.settings
    game, bucket, now = table.game, keys.bucket_of(game_id), services.clock.now()
    for player, record in zip(game.players, game.attendance, strict=True):
        if player.player_id and not game.result:
            services.players.copy(player.player_id, game_id, ACTIVE)
        if record.left_player_id:
            services.players.copy(record.left_player_id, game_id, LEFT)
    if is_open(game):
        services.lists.add(keys.open_tables(bucket), game_id)
    if not game.result or services.events.is_packed(game_id):
        return False  # a game is in the results before it is packed
    services.lists.add(keys.results(bucket), game_id)
    last_entry = services.history.at_entry(table, table.head.length - 1).entry
    due = last_entry.at + 1000 * settings.pack_after_seconds
    if due <= now and rewriting.pack(services.events, table):
        return True
    services.jobs.schedule(PACKS, game_id, due)
    return False
