"""Tokens and idempotency keys. Neither is ever stored, only digests of them."""

import base64
import hashlib
import hmac
import secrets
from typing import NamedTuple

from service.store.codec import ID_LENGTH, Grant

SPECTATOR = 3  # the holder after seats 0 to 2


class Caller:
    def __init__(self, token: str = "", operator: bool = False) -> None:
        self.token = token
        self.operator = operator
        self.digest = digest(token)  # once, since a stream checks it at every event


class Receipt(NamedTuple):
    """What makes one request the same request when it comes again."""

    id: str  # of the log entry that it makes
    secret: str  # from which its tokens are derived
    request: str | None  # None without an idempotency key


def receipt_for(token: str, key: str, request: bytes) -> Receipt:
    secret = f"{token}\n{key}"
    return Receipt(_short(secret.encode(), ID_LENGTH), secret, _short(request, 8))


def one_off_receipt() -> Receipt:
    secret = secrets.token_hex(24)
    return Receipt(_short(secret.encode(), ID_LENGTH), secret, None)


def fresh_secret() -> str:
    return secrets.token_hex(32)


def digest(token: str) -> str:
    return _short(token.encode(), 32)


def grant(holder: int, secret: str) -> Grant:
    nonce = secrets.token_urlsafe(12)
    return Grant(holder, digest(derive(secret, nonce)), nonce)


def derive(secret: str, nonce: str) -> str:
    """The token itself: whoever sends the same secret again gets the same one."""
    return hmac.digest(secret.encode(), nonce.encode(), "sha256")[:20].hex()


def _short(data: bytes, length: int) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest())[:length].decode()
