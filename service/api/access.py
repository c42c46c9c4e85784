"""Who is calling, and whether a route is for them."""

import enum
import hmac
from typing import Any

from flask import Request

from service.game.refusal import Refusal
from service.tables.services import Services
from service.tables.tokens import Caller


class Access(enum.Enum):
    ANYONE = enum.auto()
    KEY_IF_ANY = enum.auto()  # an API key, where the operator has set some
    OPERATOR = enum.auto()
    VIEWER = enum.auto()  # any token of the game, or an API key
    SEAT = enum.auto()


def identify(services: Services, access: Access, request: Request, game_id: str) -> Caller:
    """Refuse all that can be refused without the game. Its tokens are checked as it is read."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    token = token.strip() if scheme.lower() == "bearer" and token.isascii() else ""
    api_keys = services.settings.api_keys
    if any(hmac.compare_digest(token, key) for key in api_keys):
        return Caller(token, operator=True)
    if access in (Access.VIEWER, Access.SEAT):
        if not token:
            raise Refusal("unauthorized")
        return Caller(token)
    if access is Access.OPERATOR or (access is Access.KEY_IF_ANY and api_keys):
        known = token and game_id and _is_of_game(services, game_id, Caller(token))
        raise Refusal("forbidden" if known else "unauthorized", "api_key")
    return Caller()


def check_token(services: Services, access: Access, caller: Caller, game_id: str) -> None:
    if access is Access.SEAT:
        services.reader.read(game_id).seat(caller)
    elif access is Access.VIEWER:
        services.reader.read(game_id).viewer(caller)


def _is_of_game(services: Services, game_id: str, caller: Caller) -> bool:
    try:
        check_token(services, Access.VIEWER, caller, game_id)
    except Refusal:
        return False
    return True


def check_player_ids(caller: Caller, body: dict[str, Any]) -> None:
    """Only the operator may say who a person is, in a join or in a new game's seats."""
    if not caller.operator and any("player_id" in each for each in body.get("seats", [body])):
        raise Refusal("unauthorized", "player_id")
