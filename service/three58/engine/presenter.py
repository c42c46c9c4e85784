"""A viewer's Game as JSON. What viewers share is built once, since each move goes to them all."""

import hashlib
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from msgspec import Raw

from three58.engine.loaded import LoadedGame
from three58.engine.patches import difference
from three58.game.state import Game
from three58.json_output import encode
from three58.store import keys, pointers
from three58.store.pointers import Pointers
from three58.table.people import People
from three58.table.views import Json, Viewer, own_view, shared_view


class _ByIdentity:
    """A cache key that compares games by identity. It keeps the game, so its id is not reused."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def __hash__(self) -> int:
        return id(self.game)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and self.game is other.game


class _Shared:
    """A Game without its `you`. It is encoded, or compared with the last, once for all seats."""

    def __init__(
        self, game_id: str, key: _ByIdentity, people: People, operator: bool, seated: bool
    ) -> None:
        self.fields = shared_view(game_id, key.game, people, operator, seated)
        self._encoded = b""
        self._compared_with: Json | None = None
        self._patch: Json = {}

    def encoded(self) -> bytes:
        self._encoded = self._encoded or encode(self.fields)
        return self._encoded

    def patch_from(self, old: Json) -> Json:
        if self._compared_with is not old:
            self._compared_with, self._patch = old, difference(old, self.fields)
        return self._patch


class GameView(NamedTuple):
    """One viewer's Game."""

    shared: _Shared
    you: Json | None

    def whole(self) -> Raw:
        shared = self.shared.encoded()
        return Raw(b'%s,"you":%s}' % (shared[:-1], encode(self.you)) if self.you else shared)

    def patch_from(self, old: "GameView") -> Json:
        """`old` must be an earlier Game of the same viewer."""
        patch = self.shared.patch_from(old.shared.fields)
        own = old.you and self.you and difference(old.you, self.you)
        return patch | {"you": own} if own else patch

    def digest(self) -> str:
        """Of the content, since after a failover or an erasure one version can have two Games."""
        return hashlib.sha256(self.whole()).hexdigest()[:16]


class Presenter:
    def __init__(self, pointers: Pointers) -> None:
        self._pointers = pointers
        # It is small because each key holds a whole game, which may take most of a megabyte.
        self._shared = lru_cache(maxsize=64)(_Shared)

    def game(self, loaded: LoadedGame, game: Game, viewer: Viewer) -> Raw:
        return self.view(loaded, game, viewer).whole()

    def view(self, loaded: LoadedGame, game: Game, viewer: Viewer) -> GameView:
        """`game` is the state of `loaded`, now or at an earlier version."""
        if game.phase == "waiting" and game.setup.invite_code != self.invite_code(loaded.id, game):
            game = game._replace(setup=replace(game.setup, invite_code=None))
        seated = viewer.seat is not None
        shared = self._shared(loaded.id, _ByIdentity(game), loaded.people, viewer.operator, seated)
        return GameView(shared, None if viewer.seat is None else own_view(game, viewer.seat))

    def invite_code(self, game_id: str, game: Game) -> str | None:
        """The game's code, or None once that has expired or been replaced."""
        if code := game.setup.invite_code:
            leads_to = self._pointers.follow(pointers.invite(keys.bucket_of(game_id), code))
            return code if leads_to == game_id else None
        return None

    def forget_all(self) -> None:
        self._shared.cache_clear()
