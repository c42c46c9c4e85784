"""What makes a request the same request when it comes again. No key is stored, only digests."""

import secrets
from typing import NamedTuple

from service.store import keys
from service.store.codec import ID_LENGTH
from service.tables.access import Access, Caller
from service.tables.tokens import short_digest


class Receipt(NamedTuple):
    id: str  # of the log entry that the request makes
    secret: str  # from which its tokens are derived
    request: str | None  # None without an idempotency key

    def claim(self, access: Access, caller: Caller) -> str | None:
        """The pointer to the game in which this key was used.

        A seat's key needs none, since it can only have been used in that seat's game.
        """
        of_a_seat = access in (Access.SEAT, Access.INTERNAL) or (
            caller.token and not caller.operator
        )
        return keys.claim(self.id) if self.request and not of_a_seat else None


def receipt_for(token: str, key: str, request: bytes) -> Receipt:
    secret = f"{token}\n{key}"
    return Receipt(short_digest(secret.encode(), ID_LENGTH), secret, short_digest(request, 8))


def one_off_receipt() -> Receipt:
    secret = secrets.token_hex(24)
    return Receipt(short_digest(secret.encode(), ID_LENGTH), secret, None)
