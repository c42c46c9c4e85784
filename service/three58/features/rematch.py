"""Rematches. Asking seats the player in the new game, then notes that in the old one.

These are separate writes, so a retry finishes whichever is missing.
"""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from three58.engine.access import SERVICE, Access, Caller, authorise, seat_of
from three58.engine.commands import Change, Command, Sender, check_repeats
from three58.engine.engine import Engine
from three58.engine.handler import Result
from three58.engine.idempotency import Receipt
from three58.engine.loaded import LoadedGame
from three58.engine.tokens import SPECTATOR, fresh_secret
from three58.features import handover
from three58.features.seats import check_room_for_token
from three58.game.events import RematchDeclined, RematchOffered, SeatTaken
from three58.game.refusal import Refusal
from three58.game.setup import NOBODY, Player
from three58.store import people
from three58.store.indexes import rematches
from three58.store.log.codec import Entry, Grant
from three58.store.log.effects import Effect
from three58.table import seating
from three58.table.people import People
from three58.table.views import Json


@dataclass
class AskForRematch(Command):
    """It only checks that the seat may have one. `ask` does the rest."""

    access = Access.SEAT

    entropy: str = ""

    def decide(self, loaded: LoadedGame, sender: Sender) -> Change:
        sender.check_host(loaded)
        if not loaded.game.result:
            raise Refusal("wrong_phase", "unfinished")
        return Change()


def ask(
    engine: Engine, game_id: str, command: AskForRematch, caller: Caller, receipt: Receipt
) -> Result:
    """Returns the new game, with the seat's token for it."""
    old = engine.handler.handle(game_id, command, caller, receipt)
    seat = seat_of(old.viewer)
    new_id = handover.rematch_id(old.loaded)
    handover.hand_over(engine, old.loaded, caller.token, whole_chain=False)

    def people_now() -> People:
        """Read the people afresh, since anyone, even the asker, may have just been erased."""
        authorise(command.access, caller, loaded := engine.games.load(game_id))
        return loaded.people

    sit = _SitDown(old.loaded, people_now, seat, command.entropy, caller.token)
    new = engine.handler.handle(new_id, sit, SERVICE, receipt)
    offered = engine.handler.handle(game_id, _Offer(seat, new_id), SERVICE, receipt)
    pass_on_absences(engine, offered.loaded)
    # If the caller's token was replaced meanwhile, the new one may still work, so do not reveal it.
    authorise(command.access, caller, offered.loaded)
    return new._replace(grants=new.grants[:1])  # the spectators' token is not the asker's to have


def decline(engine: Engine, game_id: str, caller: Caller, receipt: Receipt) -> Result:
    """Note that the seat declines in the old game, and then in the rematch if there is one."""
    old = engine.games.load(game_id)
    seat = seat_of(authorise(Access.SEAT, caller, old))
    seated = seat_view(engine, old, seat)["state"] == "seated"
    result = engine.handler.handle(game_id, _Decline(seated=seated), caller, receipt)
    pass_on_absences(engine, result.loaded)
    return result


def pass_on_absences(engine: Engine, old: LoadedGame) -> None:
    """Tell the rematch which of the old game's players are not coming.

    Asking, declining and erasing all end with this, so their order does not matter.
    """
    if (seats := _not_coming(old)) and old.game.rematch_id:
        stop_waiting(engine, old.game.rematch_id, seats)


def stop_waiting(engine: Engine, rematch_id: str, seats: Sequence[int]) -> None:
    """Mark these seats of the rematch as declined, if they are still open."""
    with contextlib.suppress(Refusal):  # the rematch has been deleted
        engine.handler.run(rematch_id, _MarkDeclined(seats))


def _not_coming(old: LoadedGame) -> list[int]:
    """The seats whose player has declined or been erased, and those that had no player."""
    return [
        seat
        for seat, player in enumerate(old.game.players)
        if player.kind != "bot"
        and (
            old.game.attendance[seat].gone
            or player == NOBODY
            or old.people.is_erased(player.person)
        )
    ]


def index_rematch(before: LoadedGame, entry: Entry, after: LoadedGame) -> Iterator[Effect]:
    if after.game.rematch_id and not before.game.rematch_id:
        yield rematches.keeping(after.id, after.game.rematch_id)


def waiting_rematch(engine: Engine, game_id: str) -> str | None:
    """The id of a game's rematch, if that is waiting for players. It opens no packed game."""
    rematch_id = engine.rematches.of(game_id)
    new = rematch_id and not engine.packs.digest(rematch_id) and engine.games.find(rematch_id)
    return rematch_id if new and new.game.phase == "waiting" else None


def seat_view(engine: Engine, loaded: LoadedGame, seat: int) -> Json:
    """What has become of a seat in the game's rematch, as the API's RematchSeat."""
    if not loaded.game.rematch_id:
        return {"state": "none"}
    new = engine.games.find(loaded.game.rematch_id)
    if new is None or new.game.result:
        return {"state": "off"}
    if new.game.attendance[seat].gone == "removed":
        return {"state": "off", "removed": True}
    states = {"open": "kept", "human": "seated", "bot": "taken"}
    return {"state": states[new.game.players[seat].kind]}


@dataclass
class _SitDown(Command):
    access = Access.INTERNAL
    if_missing = None
    needs_room = True

    old: LoadedGame
    old_people: Callable[[], People]
    seat: int
    entropy: str
    token: str  # the new one derives from it, so asking again gives the same

    def decide(self, loaded: LoadedGame, sender: Sender) -> Change:
        if held := handover.held_by(self.token, loaded):
            return Change((), (held,))
        if loaded.game.players[self.seat].kind == "human" and self._has_another_device(loaded):
            check_room_for_token(loaded, self.seat)
            return Change((), (handover.grant_from(self.token, self.seat, further=True),))
        if loaded.game.attendance[self.seat].gone == "removed":
            raise Refusal("forbidden", "removed")
        old, known = self.old._replace(people=self.old_people()), loaded.people

        def carried_over(player: Player) -> Player:
            nonlocal known
            known, row = known.adding(old.people.at(player.person), sender.now)
            return replace(player, person=row)

        player = replace(
            carried_over(old.game.players[self.seat]), entropy=self.entropy, host=not loaded.exists
        )
        grants: tuple[Grant, ...] = (handover.grant_from(self.token, self.seat),)
        if loaded.exists:
            try:
                events = seating.sit(loaded.game, self.seat, player, fresh_secret())
            except Refusal as refusal:  # Reword it, or it would seem to be about the old game.
                raise Refusal(refusal.code, "rematch") from None
            check_repeats(loaded, SeatTaken.type)
        elif old.game.rematch_id:
            # `old` was read before `loaded`, so the rematch did exist and has been deleted. It is
            # not made again, because the secret of its first deal may be known by now.
            raise Refusal("game_over", "rematch_gone")
        else:
            players = list(map(carried_over, seating.kept_for_rematch(old.game)))
            players[self.seat] = player
            events = seating.rematch(old.game, players, fresh_secret(), old.id)
            events += [RematchDeclined(seat) for seat in _not_coming(old) if seat != self.seat]
            grants += tuple(held for held in old.grants if held.holder == SPECTATOR)
        not_erased = people.unchanged(old.id, old.people)
        return Change(events, grants, known, (not_erased,))

    def _has_another_device(self, loaded: LoadedGame) -> bool:
        """Whether the seat was taken with another token that still works in the old game."""
        of_seat = (held for held in loaded.grants if held.holder == self.seat)
        return any(handover.has_parent(held, self.old) for held in of_seat)


@dataclass
class _Offer(Command):
    access = Access.INTERNAL

    seat: int
    rematch_id: str

    def decide(self, loaded: LoadedGame, sender: Sender) -> Change:
        is_news = not loaded.game.rematch_id or loaded.game.attendance[self.seat].gone
        return Change([RematchOffered(self.seat, self.rematch_id)] if is_news else [])


@dataclass
class _Decline(AskForRematch):
    seated: bool = False

    def decide(self, loaded: LoadedGame, sender: Sender) -> Change:
        super().decide(loaded, sender)
        if self.seated:
            raise Refusal("already_seated", "rematch")
        return Change(
            [] if loaded.game.attendance[sender.seat].gone else [RematchDeclined(sender.seat)]
        )


@dataclass
class _MarkDeclined(Command):
    access = Access.INTERNAL

    seats: Sequence[int]

    def decide(self, loaded: LoadedGame, sender: Sender) -> Change:
        game = loaded.game
        kept = [seat for seat in self.seats if game.players[seat] == NOBODY and not game.result]
        return Change([RematchDeclined(seat) for seat in kept if not game.attendance[seat].gone])
