"""Taking a request's parameters and body, held to the contract."""

import re
from typing import Any

from flask import Request
from gunicorn.http.errors import ParseException

from service.api.contract import Operation, Parameter
from service.api.validation import json_input
from service.api.validation.errors import FieldError, Invalid
from service.game.refusal import Refusal

_INTEGER = re.compile(r"-?[0-9]+")


def parameters(operation: Operation, request: Request) -> dict[str, Any]:
    values = {}
    for parameter in operation.parameters:
        try:
            value = _parameter(parameter, request)
        except Invalid as invalid:
            error = invalid.errors[0]._replace(path=(parameter.name,), location=parameter.location)
            raise Invalid(error) from None
        if value is not None:
            values[parameter.name] = value
    return values


def _parameter(parameter: Parameter, request: Request) -> Any:
    name, schema = parameter.name, parameter.shape.schema
    value: Any
    if parameter.location == "header":
        value = request.headers.get(name)
    elif parameter.location == "path":
        value = (request.view_args or {})[name]
    elif len(request.args.getlist(name)) > 1:
        raise Invalid(FieldError((), "twice"))
    else:
        value = request.args.get(name)

    if value is None:
        if parameter.required:
            raise Invalid(FieldError((), "required"))
        return schema.get("default")
    if schema["type"] == "integer" and _INTEGER.fullmatch(value):
        if len(value) > 18:
            raise Invalid(FieldError((), "number"))
        value = int(value)
    parameter.shape.check(value)
    return value


def body(operation: Operation, request: Request) -> Any:
    """No body is taken as `{}`, which is valid just where every field is optional."""
    if operation.body is None:
        return {}
    value = {}
    if data := _bytes(request):
        charset = ""
        if request.content_type != "application/json":
            if not request.is_json:
                raise Refusal("unsupported_media_type")
            charset = request.mimetype_params.get("charset", "")
        value = json_input.parse(data, charset)
    operation.body.check(value)
    return value


def _bytes(request: Request) -> bytes:
    length = request.content_length
    if length == 0:
        return b""
    if (length or 0) > json_input.MAX_BYTES:
        raise Refusal("body_too_large")
    try:
        # Gunicorn's input ends with the body, even a chunked one, whose length nobody has said.
        data: bytes = request.input_stream.read(length or json_input.MAX_BYTES + 1)
    except (OSError, ParseException):  # the second from a malformed chunk or trailer
        raise Invalid(FieldError((), "cut_off")) from None
    if len(data) > json_input.MAX_BYTES:
        raise Refusal("body_too_large")
    # It hands over whatever arrived, and no bytes at all would pass for `{}`.
    if len(data) < (length or 0):
        raise Invalid(FieldError((), "cut_off"))
    return data
