"""What changes together with a game. Subscribers return these, and the log carries them out.

Each names a key within the game's own bucket, so that one script can make all the changes or none.
"""

from typing import NamedTuple, TypeAlias

Word: TypeAlias = str | int


class Write(NamedTuple):
    """A Redis command. A `ZREM` runs after all the others, wherever it stands among them."""

    command: str
    name: str
    arguments: tuple[Word, ...] = ()


class Condition(NamedTuple):
    """Nothing is stored unless this read gives `expected`. No reply counts as `absent`."""

    read: Write
    expected: str
    absent: str


class Enlist(NamedTuple):
    """Add the game to the end of a list, after all that any reader has seen."""

    name: str
    base: int  # what the list adds to the time to make a position


class WakeUp(NamedTuple):
    """Tell the workers that a queue has a job."""

    message: str


Effect: TypeAlias = Write | Condition | Enlist | WakeUp
