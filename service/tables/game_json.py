"""A viewer's Game as JSON. What viewers share is built once, since each move goes to them all."""

from functools import lru_cache

from msgspec import Raw

from service.game.state import Game
from service.game.views import Viewer, own_view, shared_view
from service.json_output import encode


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


def game_json(game_id: str, game: Game, viewer: Viewer) -> Raw:
    shared = _shared(game_id, _Same(game), viewer.operator, viewer.seat is not None)
    if viewer.seat is None:
        return Raw(shared)
    return Raw(b'%s,"you":%s}' % (shared[:-1], encode(own_view(game, viewer.seat))))
