"""Making games, and handing out their seats."""

import contextlib
import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace

from service.game import seating
from service.game.events import RematchOffered
from service.game.refusal import Refusal
from service.game.setup import NOBODY, Player, Setup
from service.store import keys
from service.store.connection import Unavailable
from service.store.log import Log
from service.tables import invites
from service.tables.reader import Reader
from service.tables.table import Table
from service.tables.tokens import SPECTATOR, Caller, Receipt, derive, digest, fresh_secret, grant
from service.tables.writer import ATTEMPTS, Change, Writer, Written


class Lobby:
    def __init__(self, log: Log, reader: Reader, writer: Writer) -> None:
        self._log = log
        self._reader = reader
        self._writer = writer

    def create(self, receipt: Receipt, setup: Setup, players: Sequence[Player]) -> Written:
        # The game shares the bucket of the key's claim, so that one script writes both.
        bucket = keys.bucket_for(receipt.id)
        humans = [seat for seat, player in enumerate(players) if player.kind == "human"]
        grants = tuple(grant(holder, receipt.secret) for holder in (*humans, SPECTATOR))
        for _ in range(ATTEMPTS):
            claimed, earlier = self._claimed(receipt)
            if earlier:
                return earlier
            if claimed:
                raise Refusal("idempotency_key_reused")
            pointers = [keys.claim(receipt.id)] if receipt.request else []
            if NOBODY in players:
                code = invites.new_code(bucket)
                setup = replace(setup, invite_code=code)
                pointers.append(keys.invite(bucket, code))
            events = seating.create(setup, players, fresh_secret(), fresh_secret())
            table = Table(keys.new_game_id(bucket))
            if written := self._writer.append(table, receipt, Change(events, grants, pointers)):
                return written
        raise Unavailable("too many writers on one key")

    def join(self, receipt: Receipt, invite_code: str, player: Player) -> Written:
        if earlier := self._claimed(receipt)[1]:
            return earlier
        pointer = invites.pointer(invite_code)
        game_id = pointer and self._log.follow(pointer)
        if not game_id:
            raise Refusal("invite_not_found")

        def sit(table: Table) -> Change:
            seat = seating.open_seats(table.game)[0]
            events = seating.sit(table.game, seat, player, fresh_secret())
            return Change(events, (grant(seat, receipt.secret),))

        return self._write_claiming(game_id, receipt, sit)

    def replace_token(self, receipt: Receipt, game_id: str, seat: int) -> Written:
        def reissue(table: Table) -> Change:
            if table.game.players[seat].kind != "human":
                raise Refusal("seat_not_human", seat=seat)
            return Change((), (grant(seat, receipt.secret),))

        return self._claimed(receipt)[1] or self._write_claiming(game_id, receipt, reissue)

    def fill_with_bots(
        self, receipt: Receipt, game_id: str, caller: Caller, level: str | None
    ) -> Written:
        def fill(table: Table) -> Change:
            table.seat(caller)
            return Change(seating.fill_with_bots(table.game, level, fresh_secret()))

        return self._writer.write(game_id, receipt, fill, lambda table: table.seat(caller))

    def leave(self, receipt: Receipt, game_id: str, caller: Caller) -> Written:
        """A retry is answered although its token is gone."""
        return self._writer.write(
            game_id, receipt, lambda table: Change(seating.leave(table.game, table.seat(caller)))
        )

    def rematch(self, receipt: Receipt, game_id: str, caller: Caller, entropy: str) -> Written:
        """Sit down in the new game, then say so in the old. A retry finishes what is left.

        The new token derives from the old one, so every device on a seat gets the same.
        """
        old, found = self._reader.require(game_id, receipt.id)
        seat = old.seat(caller)
        if found is not None:
            self._writer.replay(old, found, receipt)  # refuses a key that was used for a move
        if not old.game.result:
            raise Refusal("wrong_phase", "unfinished")
        player = replace(old.game.players[seat], entropy=entropy)
        # Not random, so that players who ask at the same moment meet in the same game.
        unique = hashlib.sha256(f"rematch:{old.game.next_secret}".encode()).hexdigest()
        new_id = keys.game_id(keys.bucket_of(game_id), unique)

        def sit(new: Table) -> Change:
            for held in new.grants:
                if held.digest == digest(derive(caller.token, held.nonce)):
                    return Change((), (held,))
            if new.head.length:
                try:
                    events = seating.sit(new.game, seat, player, fresh_secret())
                except Refusal as refusal:  # or it would seem to speak of the old game
                    raise Refusal(refusal.code, "rematch") from None
            elif old.game.rematch_id:  # as read before `new`: it may have been made since
                raise Refusal("game_not_found")  # gone, and its first secret may be known by now
            else:
                events = seating.rematch(old.game, seat, player, fresh_secret())
            return Change(events, (grant(seat, caller.token),))

        def offer(table: Table) -> Change:
            return Change([] if table.game.rematch_id else [RematchOffered(seat, new_id)])

        written = self._writer.write(new_id, receipt, sit, creating=True)
        self._writer.write(game_id, receipt, offer)
        return written

    def _claimed(self, receipt: Receipt) -> tuple[bool, Written | None]:
        """Whether this key has a claim, and the first answer if its request was stored."""
        game_id = receipt.request and self._log.follow(keys.claim(receipt.id))
        if not game_id:
            return False, None
        table, found = self._reader.search(game_id, receipt.id)
        return True, None if found is None else self._writer.replay(table, found, receipt)

    def _write_claiming(
        self, game_id: str, receipt: Receipt, decide: Callable[[Table], Change]
    ) -> Written:
        """The claim is in another bucket, so it goes first, and is taken back on a refusal."""
        if not receipt.request:
            return self._writer.write(game_id, receipt, decide)
        claim = keys.claim(receipt.id)

        def claiming(table: Table) -> Change:
            change = decide(table)
            if not self._log.point(claim, game_id):
                raise Refusal("idempotency_key_reused")
            return change._replace(far_pointers=(claim,))

        try:
            return self._writer.write(game_id, receipt, claiming)
        except Refusal as refusal:
            if refusal.code != "idempotency_key_reused":
                with contextlib.suppress(Unavailable):
                    self._log.release(claim, game_id)
            raise
