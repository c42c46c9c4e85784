"""A rematch: sit down in the new game, then say so in the old. A retry finishes what is left."""

import hashlib
from dataclasses import dataclass, replace

from service.game import seating
from service.game.events import RematchOffered
from service.game.refusal import Refusal
from service.game.state import Game
from service.store import keys
from service.tables.access import SERVICE, Access, Caller, seat_of
from service.tables.commands import Change, Command, Sender
from service.tables.handler import Handler, Result
from service.tables.idempotency import Receipt
from service.tables.table import Table
from service.tables.tokens import derive, digest, fresh_secret, grant


@dataclass
class AskForRematch(Command):
    """Only checks that the seat may have one. `carry_out` does the rest."""

    access = Access.SEAT

    entropy: str = ""

    def decide(self, table: Table, sender: Sender) -> Change:
        sender.check_host(table)
        if not table.game.result:
            raise Refusal("wrong_phase", "unfinished")
        return Change()

    def carry_out(self, handler: Handler, old: Result, caller: Caller, receipt: Receipt) -> Result:
        seat = seat_of(old.viewer)
        # Not random, so that players who ask at the same moment meet in the same game.
        unique = hashlib.sha256(f"rematch:{old.game.next_secret}".encode()).hexdigest()
        new_id = keys.game_id(keys.bucket_of(old.game_id), unique)
        sit = _SitDown(old.game_id, old.game, seat, self.entropy, caller.token)
        new = handler.handle(new_id, sit, SERVICE, receipt)
        handler.handle(old.game_id, _Offer(seat, new_id), SERVICE, receipt)
        return new


@dataclass
class _SitDown(Command):
    access = Access.INTERNAL
    if_missing = None

    old_id: str
    old: Game
    seat: int
    entropy: str
    token: str  # the new one derives from it, so every device on a seat gets the same

    def decide(self, table: Table, sender: Sender) -> Change:
        for held in table.grants:
            if held.digest == digest(derive(self.token, held.nonce)):
                return Change((), (held,))
        player = replace(self.old.players[self.seat], entropy=self.entropy)
        if table.head.length:
            try:
                events = seating.sit(table.game, self.seat, player, fresh_secret())
            except Refusal as refusal:  # or it would seem to speak of the old game
                raise Refusal(refusal.code, "rematch") from None
        elif self.old.rematch_id:  # as read before `table`: it may have been made since
            raise Refusal("game_over", "rematch_gone")  # and its first secret may be known by now
        else:
            events = seating.rematch(self.old, self.seat, player, fresh_secret(), self.old_id)
        return Change(events, (grant(self.seat, self.token),))


@dataclass
class _Offer(Command):
    access = Access.INTERNAL

    seat: int
    rematch_id: str

    def decide(self, table: Table, sender: Sender) -> Change:
        return Change([] if table.game.rematch_id else [RematchOffered(self.seat, self.rematch_id)])
