"""Invite codes: eight characters that can be read aloud, and that spell their game's bucket."""

import re
import secrets

from service.store import keys

# Without 0 O, 1 I L, 2 Z, 5 S, 8 B, G (like 6) and U (like V).
ALPHABET = "34679ACDEFHJKMNPQRTVWXY"
LENGTH = 8

_SEPARATORS = re.compile(r"[\s\u200b\u2010-\u2015\u2212-]")


def new_code(bucket: int) -> str:
    number = secrets.randbelow(len(ALPHABET) ** LENGTH // keys.BUCKETS) * keys.BUCKETS + bucket
    return "".join(ALPHABET[number // len(ALPHABET) ** i % len(ALPHABET)] for i in range(LENGTH))


def pointer(typed: str) -> str | None:
    """The key for a code in any letter case, with any spaces or hyphens; None if it is no code."""
    code = _SEPARATORS.sub("", typed).upper()
    if len(code) != LENGTH or not set(code) <= set(ALPHABET):
        return None
    number = sum(ALPHABET.index(letter) * len(ALPHABET) ** i for i, letter in enumerate(code))
    return keys.invite(number % keys.BUCKETS, code)
