"""The operator's routes that span games."""

from flask import Response
from msgspec import Raw

from service.api.responses import answer
from service.api.routing import Call, Routes
from service.api.validation.errors import FieldError, Invalid
from service.api.validation.schemas import ErasureSchema
from service.game.views import OPERATOR, present
from service.tables.access import Access
from service.tables.table import Table

routes = Routes()
_erasure = ErasureSchema()


@routes("listGames", Access.OPERATOR)
def list_games(call: Call) -> Response:
    listings, asked = call.services.listings, call.parameters
    page = int(asked["cursor"]) if "cursor" in asked else None, asked["limit"]
    if "player_id" in asked:
        tables, cursor = listings.games_of(asked["player_id"], asked.get("status"), *page)
    elif asked.get("status") == "waiting":
        tables, cursor = listings.open_tables(*page)
    else:
        raise Invalid(FieldError(("player_id",), "player_or_waiting", location="query"))
    return answer(present(games=_games(call, tables), next_cursor=cursor))


@routes("listResults", Access.OPERATOR)
def list_results(call: Call) -> Response:
    asked = call.parameters
    tables, cursor = call.services.listings.results(asked.get("cursor", ""), asked["limit"])
    return answer({"results": _games(call, tables), "next_cursor": cursor})


@routes("erasePlayer", Access.OPERATOR)
def erase_player(call: Call) -> Response:
    return answer({"games": call.services.erasure.erase(_erasure.load(call.body))})


def _games(call: Call, tables: list[Table]) -> list[Raw]:
    presenter, clocks = call.services.presenter, call.services.clocks
    return [presenter.game(table.id, clocks.shown(table), OPERATOR) for table in tables]
