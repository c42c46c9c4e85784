"""Who is calling, and the guard that every route stands behind."""

import hmac

from flask import Request

from service.game.refusal import Refusal
from service.game.views import Viewer
from service.settings import Settings
from service.tables.access import BY_TOKEN, Access, Caller, authorise
from service.tables.queries import Queries
from service.tables.table import Table


def identify(settings: Settings, access: Access, request: Request) -> Caller:
    scheme, _, token = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    token = token.strip() if scheme.lower() == "bearer" and token.isascii() else ""
    if any(hmac.compare_digest(token, key) for key in settings.api_keys):
        return Caller(token, operator=True)
    if access in BY_TOKEN and not token:
        raise Refusal("unauthorized")
    # Where no game is named, any other token means nothing.
    named = access not in (Access.ANYONE, Access.KEY_IF_ANY)
    return Caller(token if named else "", needs_key=bool(settings.api_keys))


def guard(queries: Queries, access: Access, caller: Caller, game_id: str) -> tuple[Table, Viewer]:
    """The table is empty where the access does not depend on it."""
    if access in BY_TOKEN:
        table = queries.read(game_id)
    elif caller.token and not caller.operator:
        table = queries.search(game_id)[0]  # only to choose between 401 and 403
    else:
        table = Table(game_id)
    return table, authorise(access, caller, table)
