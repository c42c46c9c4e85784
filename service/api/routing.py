"""Serving each operation of the contract: access first, then the contract, then its view."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

import flask
from flask import Flask, Request, Response

from service.api import contract, costs
from service.api.access import guard, identify
from service.api.limits import Limits
from service.api.middleware import LINE
from service.api.validation import idempotency, inputs
from service.api.validation.schemas import CommandSchema
from service.bootstrap import Services
from service.game.refusal import Refusal
from service.game.views import PUBLIC, Viewer
from service.store.keys import is_game_id
from service.tables.access import Access, Caller, viewer_of
from service.tables.commands import Command
from service.tables.handler import Result
from service.tables.idempotency import Receipt
from service.tables.table import Table

_NO_TABLE = Table("")
_NO_RECEIPT = Receipt("", "", None)


class Call(NamedTuple):
    """A request that its guard and the contract have accepted."""

    services: Services
    limits: Limits
    request: Request
    caller: Caller
    game_id: str
    table: Table  # as the guard read it, on a route for a game's tokens
    viewer: Viewer
    parameters: dict[str, Any]
    body: dict[str, Any]
    receipt: Receipt

    def send(self, command: Command, game_id: str | None = None) -> Result:
        game_id = self.game_id if game_id is None else game_id
        return self.services.handler.handle(game_id, command, self.caller, self.receipt)

    def note_presence(self, viewer: Viewer | None) -> None:
        """Any request with a seat's token, refused or not, shows that the seat is connected."""
        if viewer and viewer.seat is not None:
            self.services.presence.see(self.game_id, viewer.seat)


View: TypeAlias = Callable[[Call], Response]
AfterCommand: TypeAlias = Callable[[Call, Any, Result], Response]


class Route(NamedTuple):
    access: Access
    view: View
    guarded_by_handler: bool = False


class Routes(dict[str, Route]):
    """Views by `operationId`. Paths and methods come from the contract alone."""

    def __call__(self, operation_id: str, access: Access) -> Callable[[View], View]:
        """The view runs only for a caller who has this access."""

        def register(view: View) -> View:
            self[operation_id] = Route(access, view)
            return view

        return register

    def command(
        self, operation_id: str, schema: CommandSchema
    ) -> Callable[[AfterCommand], AfterCommand]:
        """The body is a command for the game in the path, and the view only answers for it.

        The handler enforces the command's access as it writes, which spares a move one read.
        """

        def register(respond: AfterCommand) -> AfterCommand:
            def view(call: Call) -> Response:
                command = schema.load(call.body)
                try:
                    result = call.send(command)
                except Refusal:
                    table = call.services.queries.cached(call.game_id)  # which it has just read
                    call.note_presence(table and viewer_of(call.caller, table))
                    raise
                call.note_presence(result.viewer)
                return respond(call, command, result)

            self[operation_id] = Route(schema.builds.access, view, guarded_by_handler=True)
            return respond

        return register


def install(app: Flask, services: Services, routes: Mapping[str, Route]) -> None:
    limits = Limits(services.settings, services.counts, services.clock)
    for operation in contract.operations():
        rule = operation.path.replace("{", "<").replace("}", ">")
        view = _flask_view(services, limits, operation, routes[operation.name])
        app.add_url_rule(rule, operation.name, view, methods=[operation.method])


def _flask_view(
    services: Services, limits: Limits, operation: contract.Operation, route: Route
) -> Callable[..., Response]:
    def view(id: str = "", **_: str) -> Response:
        # Unwrapped once: each use of Flask's proxy costs as much as a validation.
        request: Request = flask.request.environ["werkzeug.request"]
        line = request.environ[LINE]
        line["operation"] = operation.name
        if is_game_id(id):
            line["game_id"] = id
        caller = identify(services.settings, route.access, request)
        seen = _NO_TABLE, PUBLIC
        if not route.guarded_by_handler:
            seen = guard(services.queries, route.access, caller, id)
        try:
            parameters = inputs.parameters(operation, request)
            data = inputs.data(operation, request)
            if not caller.operator:
                table, viewer = seen
                watching = route.access is Access.VIEWER and viewer.seat is None
                cost = costs.cost(operation.name, parameters, len(data), table.game, watching)
                limits.admit(operation.name, caller.token, request, cost, watching)
            body = inputs.body(operation, request, data)
        except Refusal as refusal:
            if route.guarded_by_handler and refusal.code != "rate_limited":  # access comes first
                guard(services.queries, route.access, caller, id)
            raise
        receipt = _NO_RECEIPT
        if operation.method == "POST":
            key = parameters.get("Idempotency-Key")
            receipt = idempotency.receipt(key, caller, request.path, body, names_game=bool(id))
        call = Call(services, limits, request, caller, id, *seen, parameters, body, receipt)
        call.note_presence(call.viewer)
        return route.view(call)

    return view
