"""Erasing a person: their name and id go from every game, and the games stay.

This is the one thing that changes stored entries. Each game is done in one step, and leaves the
player's index only afterwards, so an erasure that is sent again finishes what is left.
"""

import contextlib
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from service.game.events import Event, SeatTaken
from service.game.refusal import Refusal
from service.game.setup import default_name
from service.json_output import encode
from service.store import codec
from service.store.event_store import WEBHOOK_NOTE, EventStore
from service.store.indexes import EVER, PlayerIndex, sweep_job
from service.store.redis.connection import Unavailable
from service.tables.access import SERVICE, Access
from service.tables.commands import Change, Command, Sender
from service.tables.commands.seats import leave
from service.tables.handler import ATTEMPTS, Handler
from service.tables.idempotency import one_off_receipt
from service.tables.queries import Queries
from service.tables.rewriting import rewrite
from service.tables.table import Table

_Names = set[tuple[int, str | None]]  # seats, each with a name that the person had there


@dataclass
class _LeaveOneSeat(Command):
    access = Access.INTERNAL

    player_id: str

    def decide(self, table: Table, sender: Sender) -> Change:
        ids = [player.player_id for player in table.game.players]
        if table.game.result or self.player_id not in ids:
            return Change()
        return leave(table, ids.index(self.player_id))


class Erasure:
    def __init__(
        self, events: EventStore, queries: Queries, handler: Handler, players: PlayerIndex
    ) -> None:
        self._events = events
        self._queries = queries
        self._handler = handler
        self._players = players

    def erase(self, player_id: str) -> int:
        """The number of games that were changed."""
        changed: set[str] = set()
        # Until none is left, since a rematch may copy the person meanwhile.
        while game_ids := [each.game_id for each in self._players.games(player_id, EVER)]:
            for game_id in game_ids:
                self._leave(player_id, game_id)
                changed |= self._erase_from(game_id, player_id, inherited=set())
                self._players.forget(sweep_job(player_id, game_id))
        return len(changed)

    def _leave(self, player_id: str, game_id: str) -> None:
        command = _LeaveOneSeat(player_id)
        with contextlib.suppress(Refusal):  # the game is gone
            while self._handler.handle(game_id, command, SERVICE, one_off_receipt()).stored:
                pass

    def _erase_from(self, game_id: str, player_id: str, inherited: _Names) -> set[str]:
        """The games changed: this one, and those of its rematches in which a bot has the name."""
        changed: set[str] = set()
        for _ in range(ATTEMPTS):
            table = self._queries.search(game_id)[0]
            raws = self._events.entries(game_id, 0, table.head.length)
            entries = list(map(codec.decode, raws))
            person = _Person(player_id, inherited, [e for each in entries for e in each.events])
            if not person.seatings:
                return changed
            # The rematch first, while this game can still say which name is the person's.
            if table.game.rematch_id and (passed_on := person.kept_by_bots):
                changed |= self._erase_from(table.game.rematch_id, player_id, passed_on)
            # One more space after each entry changes its hash, so that no process's cache fits.
            erased = [
                codec.encode(entry._replace(events=tuple(map(person.out_of_event, entry.events))))
                + raw[len(raw.rstrip()) :]
                + b" "
                for entry, raw in zip(entries, raws, strict=True)
            ]
            webhooks = {
                name: encode(msgspec.json.decode(body) | person.out_of_webhook(body)).decode()
                for name, body in self._events.notes(game_id, WEBHOOK_NOTE).items()
            }
            if rewrite(self._events, table, erased, self._events.is_packed(game_id), webhooks):
                self._queries.search(game_id)  # so that our own cache lets go of the name now
                return changed | {game_id}
        raise Unavailable("too many writers on one game")


class _Person:
    """Where one game names someone: in their own seatings, and those of bots that kept the name."""

    def __init__(self, player_id: str, inherited: _Names, history: list[Event]) -> None:
        self._player_id = player_id
        taken = [event for event in history if isinstance(event, SeatTaken)]
        own = [event for event in taken if event.player.player_id == player_id]
        self._names = inherited | {(event.seat, event.player.name) for event in own}
        bots = [
            e for e in taken if e.player.kind == "bot" and e.player.name != default_name(e.seat)
        ]
        bots = [event for event in bots if (event.seat, event.player.name) in self._names]
        self.seatings = own + bots
        self.kept_by_bots: _Names = {(event.seat, event.player.name) for event in bots}

    def out_of_event(self, event: Event) -> Event:
        if not isinstance(event, SeatTaken) or event not in self.seatings:
            return event
        nameless = replace(event.player, name=default_name(event.seat), player_id=None)
        return replace(event, player=nameless)

    def out_of_webhook(self, body: str) -> dict[str, Any]:
        data = msgspec.json.decode(body)["data"]
        for seat in (data, *data.get("seats", ())):
            ids = [
                name
                for name in ("player_id", "left_player_id")
                if seat.get(name) == self._player_id
            ]
            if "name" in seat and (ids or (seat["seat"], seat["name"]) in self.kept_by_bots):
                seat["name"] = default_name(seat["seat"])
            for name in ids:
                del seat[name]
        return {"data": data}
