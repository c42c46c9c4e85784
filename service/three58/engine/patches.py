"""Patches, which turn the Game that a client holds into its next one.

A patch is a JSON Merge Patch (RFC 7396) with one addition: an object that is applied to a list
patches its items by index. Without that, every card would send all three seats again.
"""

from collections.abc import Sequence
from typing import Any

from three58.table.views import Json


def difference(old: Json, new: Json) -> Json:
    """Neither may hold a None, which in a patch deletes a field."""
    patch = {
        name: _change(before, value)
        for name, value in new.items()
        if (before := old.get(name)) != value
    }
    for name in old.keys() - new.keys():
        patch[name] = None
    return patch


def _change(old: Any, new: Any) -> Any:
    if isinstance(old, dict):
        return difference(old, new)
    if isinstance(old, (list, tuple)) and 0 < len(old) <= len(new) and not isinstance(old[0], str):
        return _by_index(old, new)
    return new  # a list of cards is shorter whole


def _by_index(old: Sequence[Any], new: Sequence[Any]) -> Json:
    patch = {}
    for index, item in enumerate(new):
        if index >= len(old):
            patch[str(index)] = item
        elif item != old[index]:
            patch[str(index)] = _change(old[index], item)
    return patch
