"""Making games, and handing out their seats."""

from collections.abc import Sequence

from service.game import seating
from service.game.setup import Player, Setup
from service.store import keys
from service.store.connection import Unavailable
from service.tables.table import Table
from service.tables.tokens import SPECTATOR, Receipt, fresh_secret, grant
from service.tables.writer import ATTEMPTS, Change, Writer, Written


class Lobby:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    def create(self, receipt: Receipt, setup: Setup, players: Sequence[Player]) -> Written:
        # The game shares the bucket of the key's claim, so that one script writes both.
        bucket = keys.bucket_for(receipt.id)
        humans = [seat for seat, player in enumerate(players) if player.kind == "human"]
        grants = tuple(grant(holder, receipt.secret) for holder in (*humans, SPECTATOR))
        for _ in range(ATTEMPTS):
            claimed_for, earlier = self._writer.claimed(receipt)
            if earlier:
                return earlier
            pointers = {keys.claim(receipt.id): claimed_for} if receipt.request else {}
            events = seating.create(setup, players, fresh_secret(), fresh_secret())
            table = Table(keys.new_game_id(bucket))
            if written := self._writer.append(table, receipt, Change(events, grants, pointers)):
                return written
        raise Unavailable("too many writers on one key")
