"""What makes a request the same request when it comes again. No key is stored, only digests."""

import secrets
from typing import NamedTuple

from service.store import keys
from service.store.codec import ID_LENGTH
from service.tables.access import Access
from service.tables.tokens import short_digest

_ACROSS_GAMES = (Access.ANYONE, Access.KEY_IF_ANY, Access.OPERATOR)


class Receipt(NamedTuple):
    id: str  # of the log entry that the request makes
    secret: str  # from which its tokens are derived
    request: str | None  # None without an idempotency key

    def claim(self, access: Access) -> str | None:
        """The pointer to the game in which this key was used.

        A seat's key needs none, since it can only have been used in that seat's game.
        """
        return keys.claim(self.id) if self.request and access in _ACROSS_GAMES else None


def receipt_for(token: str, key: str, request: bytes) -> Receipt:
    secret = f"{token}\n{key}"
    return Receipt(short_digest(secret.encode(), ID_LENGTH), secret, short_digest(request, 8))


def one_off_receipt() -> Receipt:
    secret = secrets.token_hex(24)
    return Receipt(short_digest(secret.encode(), ID_LENGTH), secret, None)
