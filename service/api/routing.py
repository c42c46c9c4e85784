"""Serving each operation of the contract: access first, then the contract, then its handler."""

import uuid
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

import flask
import msgspec
from flask import Flask, Request, Response

from service.api import contract, inputs
from service.api.access import Access, check_token, identify
from service.api.limits import Limits
from service.api.observing import LINE
from service.game.refusal import Refusal
from service.game.views import Viewer
from service.store.keys import is_game_id
from service.tables.services import Services
from service.tables.table import Table
from service.tables.tokens import Caller, Receipt, one_off_receipt, receipt_for

_canonical = msgspec.json.Encoder(order="sorted").encode


class Call(NamedTuple):
    """A request that the contract has accepted."""

    services: Services
    limits: Limits
    request: Request
    caller: Caller
    game_id: str
    parameters: dict[str, Any]
    body: dict[str, Any]

    def receipt(self) -> Receipt:
        key = self.parameters.get("Idempotency-Key")
        if key is None:
            return one_off_receipt()
        key = uuid.UUID(key.strip('"'))
        if not (key.int or self.caller.token):
            # Every client that forgot to fill its key in would be handed the same seats.
            raise Refusal("idempotency_key_reused", "nil")
        asked = _canonical((self.request.path, self.body))
        return receipt_for(self.caller.token, str(key), asked)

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
    limits = Limits(services.settings, services.counts)
    for operation in contract.operations():
        rule = operation.path.replace("{", "<").replace("}", ">")
        view = _view(services, limits, operation, *routes[operation.name])
        app.add_url_rule(rule, operation.name, view, methods=[operation.method])


def _view(
    services: Services,
    limits: Limits,
    operation: contract.Operation,
    access: Access,
    handler: Handler,
) -> Callable[..., Response]:
    def view(id: str = "", **_: str) -> Response:
        # Unwrapped once: each use of Flask's proxy costs as much as a validation.
        request: Request = flask.request._get_current_object()  # type: ignore[attr-defined]
        line = request.environ[LINE]
        line["operation"] = operation.name
        if is_game_id(id):
            line["game_id"] = id
        caller = identify(services, access, request, id)
        if not caller.operator:
            limits.admit(operation.name, caller.token, request)
        try:
            parameters = inputs.parameters(operation, request)
            body = inputs.body(operation, request)
        except Refusal:
            # Handlers check the token as they read the game, which saves a good request a trip.
            check_token(services, access, caller, id)
            raise
        return handler(Call(services, limits, request, caller, id, parameters, body))

    return view
