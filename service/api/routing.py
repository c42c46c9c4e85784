"""Serving each operation of the contract: access first, then the contract, then its handler."""

import uuid
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

import flask
import msgspec
from flask import Flask, Request, Response

from service.api import contract, inputs
from service.api.access import Access, check_token, identify
from service.game.refusal import Refusal
from service.game.views import Viewer
from service.tables.services import Services
from service.tables.table import Table
from service.tables.tokens import Caller, Receipt, one_off_receipt, receipt_for

_canonical = msgspec.json.Encoder(order="sorted").encode


class Call(NamedTuple):
    """A request that the contract has accepted."""

    services: Services
    request: Request
    caller: Caller
    game_id: str
    parameters: dict[str, Any]
    body: dict[str, Any]

    def receipt(self) -> Receipt:
        key = self.parameters.get("Idempotency-Key")
        if key is None:
            return one_off_receipt()
        asked = _canonical((self.request.path, self.body))
        return receipt_for(self.caller.token, str(uuid.UUID(key.strip('"'))), asked)

    def read(self) -> tuple[Table, Viewer]:
        table = self.services.reader.read(self.game_id)
        return table, table.viewer(self.caller)


Handler: TypeAlias = Callable[[Call], Response]


class Routes(dict[str, tuple[Access, Handler]]):
    """Handlers by `operationId`. Paths and methods come from the contract alone."""

    def __call__(self, operation_id: str, access: Access) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self[operation_id] = access, handler
            return handler

        return register


def install(app: Flask, services: Services, routes: Mapping[str, tuple[Access, Handler]]) -> None:
    for operation in contract.operations():
        rule = operation.path.replace("{", "<").replace("}", ">")
        view = _view(services, operation, *routes[operation.name])
        app.add_url_rule(rule, operation.name, view, methods=[operation.method])


def _view(
    services: Services, operation: contract.Operation, access: Access, handler: Handler
) -> Callable[..., Response]:
    def view(id: str = "", **_: str) -> Response:
        # Unwrapped once: each use of Flask's proxy costs as much as a validation.
        request: Request = flask.request._get_current_object()  # type: ignore[attr-defined]
        caller = identify(services, access, request, id)
        try:
            parameters = inputs.parameters(operation, request)
            body = inputs.body(operation, request)
        except Refusal:
            # Handlers check the token as they read the game, which saves a good request a trip.
            check_token(services, access, caller, id)
            raise
        return handler(Call(services, request, caller, id, parameters, body))

    return view
