"""Invite codes: eight characters that can be read aloud, and that spell their game's bucket."""

import secrets
import unicodedata

from service.store import keys
from service.store.event_store import EventStore

# Without 0 O, 1 I L, 2 Z, 5 S, 8 B, G (like 6) and U (like V).
ALPHABET = "34679ACDEFHJKMNPQRTVWXY"
LENGTH = 8


def _is_separator(character: str) -> bool:
    """A space, a dash or minus, or an invisible mark such as chat apps put into copied text."""
    category = unicodedata.category(character)
    return character.isspace() or character == "\u2212" or category in ("Pd", "Cf")


def new_code(bucket: int) -> str:
    number = secrets.randbelow(len(ALPHABET) ** LENGTH // keys.BUCKETS) * keys.BUCKETS + bucket
    return "".join(ALPHABET[number // len(ALPHABET) ** i % len(ALPHABET)] for i in range(LENGTH))


def pointer(typed: str) -> str | None:
    """The key for a code in any letter case, with any spaces or hyphens; None if it is no code."""
    plain = unicodedata.normalize("NFKC", typed).upper()
    code = "".join(character for character in plain if not _is_separator(character))
    if len(code) != LENGTH or not set(code) <= set(ALPHABET):
        return None
    number = sum(ALPHABET.index(letter) * len(ALPHABET) ** i for i, letter in enumerate(code))
    return keys.invite(number % keys.BUCKETS, code)


def game_of(events: EventStore, typed: str) -> str | None:
    key = pointer(typed)
    return events.follow(key) if key else None
