"""Adding to what is stored, so that an older release can still serve the games that do not use it.

A log entry is stamped with the lowest format that can read it. A field that came after the base
format is declared with `since`, and is left out while it has its default. An event that came later
has a `since` of its own, and a later value of an old field is declared with `values_since`. A
release answers 503 for a game with a stamp above its `FORMAT`.
"""

from collections.abc import Mapping
from dataclasses import field
from typing import TypeVar

T = TypeVar("T")

BASE_FORMAT = 4  # nothing is written in an earlier one
FORMAT = 5  # the newest that this release reads. `store/log/header.lua` has it too


def since(stored_format: int, default: T) -> T:
    """Declare a field that this format added. Its default can never change, as it is not stored."""
    return field(default=default, metadata={"since": stored_format})


def values_since(stored_formats: Mapping[str, int], default: T) -> T:
    """Declare a field that has gained values, each with the format that added it."""
    return field(default=default, metadata={"values_since": stored_formats})
