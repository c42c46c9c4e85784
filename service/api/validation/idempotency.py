"""Reading an `Idempotency-Key`."""

import re

import msgspec

from service.api.validation.errors import FieldError, Invalid
from service.game.refusal import Refusal
from service.tables.access import Caller
from service.tables.idempotency import Receipt, one_off_receipt, receipt_for

_UUID = re.compile(r"([\da-f]{8})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{12})", re.I)
_canonical = msgspec.json.Encoder(order="sorted").encode


def receipt(key: str | None, caller: Caller, path: str, body: object, names_game: bool) -> Receipt:
    if key is None:
        return one_off_receipt()
    if len(key) > 2 and key[0] == key[-1] == '"':
        key = key[1:-1]
    if uuid := _UUID.fullmatch(key):
        key = "-".join(uuid.groups()).lower()  # one key, however it is spelled
    elif not caller.token:
        raise Invalid(FieldError(("Idempotency-Key",), "uuid", location="header"))
    if not (names_game or key.strip("0-")):
        # Every create or join that forgot to fill its key in would be handed the same seats.
        raise Refusal("idempotency_key_reused", "nil")
    return receipt_for(caller.token, key, _canonical((path, body)))
