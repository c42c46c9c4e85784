"""What the scripts that change one game share: the check of its format, and its effects."""

from collections.abc import Iterable, Sequence
from typing import Any

from three58.store import conversion
from three58.store.keys import Keys
from three58.store.log.codec import NewerFormat
from three58.store.log.effects import Condition, Effect, Enlist, WakeUp, Word, Write
from three58.store.redis.connection import Argument, Connection, Script

_OLDER, _NEWER = -1, -2


def run(redis: Connection, script: Script, keys: Sequence[str], *arguments: Argument) -> Any:
    """Run a script that includes `log/header`."""
    reply = redis.run(script, keys, *arguments)
    if reply == _OLDER:
        conversion.reopen(redis)
        raise conversion.Unconverted
    if reply == _NEWER:
        raise NewerFormat
    return reply


def flat(commands: Iterable[Sequence[Argument]]) -> list[Argument]:
    """Commands as the arguments of a script that includes `log/commands`."""
    return [word for command in commands for word in (len(command), *command)]


class Plan:
    """Effects, grouped by kind and with the full names of their keys, as a script takes them."""

    def __init__(self, keys: Keys, game_id: str, effects: Iterable[Effect]) -> None:
        self.touched: list[str] = []  # a script must be told every key that it uses
        self.conditions: list[tuple[tuple[Word, ...], str, str]] = []
        self.writes: list[tuple[Word, ...]] = []
        self.lists: list[tuple[str, int]] = []
        self.wake_ups: list[tuple[str, str]] = []
        self._prefix = keys.beside(game_id, "")
        removals: dict[str, list[Word]] = {}
        for effect in effects:
            match effect:
                case Write("ZREM", name, members):
                    removals.setdefault(name, []).extend(members)
                case Write():
                    self.writes.append(self._command(effect))
                case WakeUp(message):
                    self.wake_ups.append((keys.jobs_channel, message))
                case Condition(read, expected, absent):
                    self.conditions.append((self._command(read), expected, absent))
                case Enlist(name, base):
                    self.touched += self._prefix + name, f"{self._prefix}{name}:last"
                    self.lists.append((self._prefix + name, base))
        # Each set loses its members last, and in one command. While a Cluster moves this slot, an
        # emptied set counts as moved already, so a further command on it would stop the script.
        for name, gone in removals.items():
            self.writes.append(self._command(Write("ZREM", name, tuple(gone))))

    def _command(self, write: Write) -> tuple[Word, ...]:
        self.touched.append(key := self._prefix + write.name)
        # As text, since Lua would round a long number.
        return write.command, key, *map(str, write.arguments)
