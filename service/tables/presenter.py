"""A viewer's Game as JSON. What viewers share is built once, since each move goes to them all."""

from dataclasses import replace
from functools import lru_cache

from msgspec import Raw

from service.game.state import Game
from service.game.views import Viewer, own_view, shared_view
from service.json_output import encode
from service.store.event_store import EventStore
from service.tables import invites


class _Same:
    """A game as a cache's key, by identity. It holds the game, so the id is not used again."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def __hash__(self) -> int:
        return id(self.game)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self.game is other.game


@lru_cache(maxsize=256)
def _shared(game_id: str, same: _Same, operator: bool, seated: bool) -> bytes:
    return encode(shared_view(game_id, same.game, operator, seated))


class Presenter:
    def __init__(self, events: EventStore) -> None:
        self._events = events

    def game(self, game_id: str, game: Game, viewer: Viewer) -> Raw:
        if (
            game.setup.invite_code
            and game.phase == "waiting"
            and not self.invite_code(game_id, game)
        ):
            game = game._replace(setup=replace(game.setup, invite_code=None))
        shared = _shared(game_id, _Same(game), viewer.operator, viewer.seat is not None)
        if viewer.seat is None:
            return Raw(shared)
        return Raw(b'%s,"you":%s}' % (shared[:-1], encode(own_view(game, viewer.seat))))

    def invite_code(self, game_id: str, game: Game) -> str | None:
        """None once it has expired or been replaced."""
        code = game.setup.invite_code
        return code if code and invites.game_of(self._events, code) == game_id else None
