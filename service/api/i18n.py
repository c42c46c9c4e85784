"""Sentences for people, in English and Turkish, from `i18n.toml`."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

LANGUAGES = ("en", "tr")

_TEXTS = tomllib.loads(files(__package__).joinpath("i18n.toml").read_text(encoding="utf-8"))


def say(language: str, topic: str, reason: str, facts: Mapping[str, Any] = {}) -> str:
    if "suit" in facts:
        facts = {**facts, "suit": say(language, "suits", facts["suit"])}
    text: str = _TEXTS[topic][reason][language]
    return text.format_map(facts)


def status_of(code: str) -> int:
    return int(_TEXTS[code]["status"])
