"""How the stored format has grown: one step from each version to the next.

An entry is read through every step after its own version. It is written in the oldest version
that can hold it, so that the release before can still read a game that uses nothing new.
"""

import copy
from typing import Any, NamedTuple, TypeAlias

Row: TypeAlias = list[Any]  # a stored event: its type, then its fields


class AddField(NamedTuple):
    """A field that one type of event has gained, and the value that older entries imply."""

    event_type: str
    path: tuple[int | str, ...]  # from the row to the field, which is the last of any list
    implied: object

    def upcast(self, row: Row) -> None:
        holder = self._holder(row)
        if isinstance(holder, list):
            holder.append(copy.deepcopy(self.implied))
        elif self.path[-1] in holder:
            raise LookupError("a field that its format does not have")
        else:
            holder[self.path[-1]] = copy.deepcopy(self.implied)

    def is_implied(self, row: Row) -> bool:
        return bool(self._holder(row)[self.path[-1]] == self.implied)

    def downcast(self, row: Row) -> None:
        del self._holder(row)[self.path[-1]]

    def _holder(self, row: Row) -> Any:
        holder: Any = row
        for step in self.path[:-1]:
            holder = holder[step]
        return holder


Step: TypeAlias = tuple[AddField, ...]

# The first leads from version 1 to 2. A step that has been released never changes.
STEPS: tuple[Step, ...] = (
    (
        AddField("game_created", (1, "away_seconds"), None),
        AddField("game_created", (1, "away_after_timeouts"), None),
        AddField("game_created", (1, "managed"), False),
        AddField("game_created", (1, "reference"), None),
        AddField("game_created", (1, "bot_seed"), None),
        AddField("game_created", (1, "previous_id"), None),
    ),
)
