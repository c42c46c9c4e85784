"""Guessing what a near miss meant. A guess is only ever offered, never acted on."""

import difflib
from collections.abc import Collection

from service.game.cards import DECK, SUITS

_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", " -_\ufe0f")
_SUIT_NAMES = {
    name: suit
    for suit, names in zip(
        SUITS, ("c ♣ sinek", "d ♦ karo", "h ♥ kupa", "s ♠ maça maca"), strict=True
    )
    for name in names.split()
}


def card_meant(text: str) -> str | None:
    code = text[:16].translate(_LETTERS).upper().replace("10", "T")
    return next((guess for guess in (code, code[::-1]) if guess in DECK), None)


def word_meant(text: str, words: Collection[str]) -> str | None:
    text = text[:64].strip().replace("İ", "i").lower()
    if _SUIT_NAMES.get(text) in words:
        return _SUIT_NAMES[text]
    return next(iter(difflib.get_close_matches(text, words, n=1, cutoff=0.7)), None)
