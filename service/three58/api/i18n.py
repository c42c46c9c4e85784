"""Sentences for people, from each language's file in `sentences/`.

A sentence says how each of its facts is to be put into words, after a colon:

    {card:card}           the queen of hearts. `card_genitive` takes the rank from [ranks_genitive].
    {seat:player}         that seat's name in the fact `names`, or else "Player 2"
    {trump:suits}         the fact's entry in that table of the file, such as [suits] or [phases]
    {points:decimal}      0.25, or 0,25
    {card:Card}           any of these, with a capital letter to begin a sentence

A fact that is a list is put into words item by item. A name cannot be declined, so a sentence must
have it where the language leaves a name unchanged.
"""

import tomllib
from collections.abc import Mapping, Sequence
from importlib.resources import files
from string import Formatter
from typing import Any

from three58.game.cards import SUIT

LANGUAGES = ("en", "tr", "pl", "bg")

SENTENCES: dict[str, dict[str, dict[str, str]]] = {
    language: tomllib.loads((files(__package__) / f"sentences/{language}.toml").read_text("utf-8"))
    for language in LANGUAGES
}


def say(language: str, topic: str, reason: str, facts: Mapping[str, Any] = {}) -> str:
    wording = _Wording(SENTENCES[language], facts.get("names", ()))
    return wording.vformat(SENTENCES[language][topic][reason], (), facts)


class _Wording(Formatter):
    def __init__(self, tables: dict[str, dict[str, str]], names: Sequence[str | None]) -> None:
        self._tables = tables
        self._names = dict(enumerate(names))

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec[:1].isupper():
            words = self.format_field(value, format_spec.lower())
            return words[:1].upper() + words[1:]
        if isinstance(value, list | tuple):
            return ", ".join(self.format_field(item, format_spec) for item in value)
        tables = self._tables
        if format_spec == "player":
            return self._names.get(value) or tables["names"]["player"].format(number=value + 1)
        if format_spec == "decimal":
            return f"{value:.2f}".replace(".", tables["names"]["decimal_point"])
        if format_spec.startswith("card"):
            rank = tables["ranks" + format_spec.removeprefix("card")][value[1]]
            return tables["names"]["card"].format(rank=rank, suit=tables["suits"][SUIT[value]])
        return tables[format_spec][str(value)] if format_spec else str(value)
