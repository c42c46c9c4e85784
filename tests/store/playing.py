"""Seeded games, written straight to the store."""

from collections.abc import Iterator

from service.game.rules import Rules
from service.store import keys
from service.tables.services import Services
from service.tables.table import Table
from service.tables.tokens import grant, one_off_receipt
from service.tables.writer import Change
from tests.game.playing import random_game


def stored_game(store: Services, rules: Rules, seed: int = 0) -> Iterator[Table]:
    """The table after each entry, as it is appended."""
    table = Table(keys.new_game_id(0))
    for step in random_game(rules, seed):
        grants = () if step.move else tuple(grant(holder, "secret") for holder in range(4))
        table = store.writer.append(table, one_off_receipt(), Change(step.events, grants)).table
        yield table
