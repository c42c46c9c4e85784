"""Taking, filling and giving up seats."""

from dataclasses import dataclass

from three58.engine.access import Access
from three58.engine.commands import Change, Command, Sender, check_repeats
from three58.engine.loaded import NEW_TOKEN, LoadedGame
from three58.engine.tokens import SPECTATOR, fresh_secret, grant
from three58.features import invites
from three58.features.pacing import may_deal
from three58.game.events import InviteRenewed, SeatBack, SeatTaken
from three58.game.evolve import replay
from three58.game.refusal import Refusal
from three58.game.rules import SEATS
from three58.game.setup import Player
from three58.game.state import Game
from three58.store import keys
from three58.table import attendance, seating
from three58.table.people import Person

TOKENS_PER_SEAT = 10
SPECTATOR_TOKENS = 5


@dataclass
class Join(Command):
    access = Access.ANYONE
    if_missing = "invite_not_found"
    needs_room = True

    invite_code: str
    name: str | None = None
    entropy: str = ""
    player_id: str | None = None
    avatar: str | None = None

    @property
    def operator_field(self) -> str | None:
        return "player_id" if self.player_id else None

    def decide(self, loaded: LoadedGame, sender: Sender) -> Change:
        game = loaded.game
        if invites.pointer(self.invite_code) != invites.pointer(game.setup.invite_code or ""):
            raise Refusal("invite_not_found")  # it was replaced just now
        if game.setup.managed:
            self._check_managed(loaded, sender)
        seat = seating.open_seats(game)[0]
        check_repeats(loaded, SeatTaken.type)
        people, row = loaded.people.adding(
            Person(self.name, self.player_id, avatar=self.avatar), sender.now
        )
        # The first person to join is the host, unless the operator set the table up. An app may
        # leave every seat open so that its own player can join with entropy.
        host = not (game.people_present or loaded.made_empty or game.setup.managed)
        player = Player(entropy=self.entropy, person=row, host=host, has_avatar=bool(self.avatar))
        events = may_deal(game, lambda: seating.sit(game, seat, player, fresh_secret()))
        return Change(events, (grant(seat, sender.secret),), people)

    def _check_managed(self, loaded: LoadedGame, sender: Sender) -> None:
        if not sender.viewer.operator:
            raise Refusal("unauthorized", "managed")
        if not self.player_id:
            raise Refusal("invalid_game", "no_player_id")
        if self.player_id in map(loaded.player_id, SEATS):
            raise Refusal("already_seated")


@dataclass
class Substitute(Command):
    access = Access.OPERATOR

    seat: int
    person: Person

    def decide(self, loaded: LoadedGame, sender: Sender) -> Change:
        people, row = loaded.people.adding(self.person, sender.now)
        player = Player(person=row, has_avatar=bool(self.person.avatar))
        game = loaded.game
        events = may_deal(game, lambda: seating.substitute(game, self.seat, player, fresh_secret()))
        if game.setup.managed and not self.person.player_id:
            raise Refusal("invalid_game", "no_player_id")
        if self._has_had_another_seat(loaded):
            raise Refusal("already_seated", "substitute")
        check_repeats(loaded, events[0].type)
        return Change(events, (grant(self.seat, sender.secret),), people)

    def _has_had_another_seat(self, loaded: LoadedGame) -> bool:
        """Someone who has would know two hands."""
        game, own_rows = loaded.game, loaded.people.with_id(self.person.player_id)
        others = [seat for seat in SEATS if seat != self.seat]
        rows = {game.players[seat].person for seat in others}
        rows |= {each.person for seat in others for each in game.attendance[seat].former_players}
        return not rows.isdisjoint(own_rows)


@dataclass
class FillWithBots(Command):
    access = Access.SEAT_OR_OPERATOR

    level: str | None = None

    def decide(self, loaded: LoadedGame, sender: Sender) -> Change:
        sender.check_host(loaded)
        game, secret = loaded.game, fresh_secret()
        return Change(may_deal(game, lambda: seating.fill_with_bots(game, self.level, secret)))


class Leave(Command):
    access = Access.SEAT_OR_LEAVER

    def decide(self, loaded: LoadedGame, sender: Sender) -> Change:
        if sender.viewer.seat is None:  # it has left already, and this is no retry
            raise Refusal("unauthorized")
        return leave(loaded, sender.seat, removed=False)


@dataclass
class RemovePlayer(Command):
    access = Access.SEAT_OR_OPERATOR

    seat: int

    def decide(self, loaded: LoadedGame, sender: Sender) -> Change:
        game = loaded.game
        _check_runs_table(loaded, sender)
        _check_human(game, self.seat)
        events = list(leave(loaded, self.seat, removed=self.seat != sender.viewer.seat).events)
        # Replace the invite code, or the removed player could join again. A managed table needs
        # no new code, since only the operator has it.
        if (
            game.setup.invite_code
            and not game.setup.managed
            and replay(game, events).phase == "waiting"
        ):
            events.append(InviteRenewed(invites.new_code(keys.bucket_of(loaded.id))))
        return Change(events)


class ComeBack(Command):
    access = Access.SEAT

    def decide(self, loaded: LoadedGame, sender: Sender) -> Change:
        if events := attendance.come_back(loaded.game, sender.seat):
            check_repeats(loaded, SeatBack.type)
        return Change(events)


@dataclass
class IssueToken(Command):
    access = Access.OPERATOR

    seat: int
    keep_others: bool = False

    def decide(self, loaded: LoadedGame, sender: Sender) -> Change:
        _check_human(loaded.game, self.seat)
        check_repeats(loaded, NEW_TOKEN)
        if self.keep_others:
            check_room_for_token(loaded, self.seat)
        return Change((), (grant(self.seat, sender.secret, further=self.keep_others),))


class AddSpectatorToken(Command):
    """No token is stored, so a host who did not make the table needs a new one to share."""

    access = Access.SEAT_OR_OPERATOR
    needs_room = True

    def decide(self, loaded: LoadedGame, sender: Sender) -> Change:
        _check_runs_table(loaded, sender)
        if sum(held.holder == SPECTATOR for held in loaded.grants) >= SPECTATOR_TOKENS:
            raise Refusal("too_many_changes")
        return Change((), (grant(SPECTATOR, sender.secret, further=True),))


def check_room_for_token(loaded: LoadedGame, seat: int) -> None:
    if sum(held.holder == seat for held in loaded.grants) >= TOKENS_PER_SEAT:
        raise Refusal("too_many_tokens", most=TOKENS_PER_SEAT)


def leave(loaded: LoadedGame, seat: int, removed: bool) -> Change:
    stays_open = loaded.made_empty or loaded.game.setup.managed
    return Change(seating.leave(loaded.game, seat, stays_open, removed))


def _check_runs_table(loaded: LoadedGame, sender: Sender) -> None:
    """Refuse all but the operator, and the host of an unmanaged table before its first deal."""
    sender.check_host(loaded)
    game = loaded.game
    if not (sender.viewer.operator or (game.players[sender.seat].host and not game.deal.number)):
        raise Refusal("forbidden", "not_host")


def _check_human(game: Game, seat: int) -> None:
    if game.players[seat].kind != "human":
        raise Refusal("seat_not_human", seat=seat)
