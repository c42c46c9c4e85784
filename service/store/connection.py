"""Talking to Redis, with every failure turned into `Unavailable` within seconds."""

import hashlib
import time
from importlib.resources import files
from typing import Any, TypeAlias

import redis
from redis.exceptions import NoScriptError, RedisClusterException

from service.settings import Settings
from service.store.topology import MOST_CONNECTIONS, TIMEOUT_SECONDS, topology

Argument: TypeAlias = str | bytes | int | float

REPLICA_WAIT_MS = 1_000
LOOKS_A_SECOND = 100

_SOURCES: dict[str, bytes] = {}


class Unavailable(Exception):
    """The work cannot be done just now. A write that ends so may or may not have happened."""


class Script:
    """A file in `lua/`. Each is safe to run twice, since a reply can be lost."""

    def __init__(self, name: str) -> None:
        source = files(__package__).joinpath("lua", f"{name}.lua").read_bytes()
        self.sha = hashlib.sha1(source).hexdigest()
        _SOURCES[self.sha] = source


class _Turns:
    """A bound on calls in flight, since the library's pools raise when they are full.

    Not a semaphore, whose locks cost more than the rest of a call: waiting here is rare.
    """

    def __init__(self) -> None:
        self._free = [None] * MOST_CONNECTIONS

    def __enter__(self) -> None:
        for _ in range(TIMEOUT_SECONDS * LOOKS_A_SECOND):
            try:
                return self._free.pop()
            except IndexError:
                time.sleep(1 / LOOKS_A_SECOND)
        raise Unavailable("no connection to Redis is free")

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self._free.append(None)
        if isinstance(error, redis.RedisError | RedisClusterException):
            raise Unavailable(str(error)) from error


class Connection:
    def __init__(self, settings: Settings) -> None:
        self._topology = topology(settings)
        self._turn = _Turns()

    def command(self, *words: Argument, again: tuple[Argument, ...] = ()) -> Any:
        """Tried once more, with `again` added, if the connection breaks.

        Never after a timeout, which would double the wait.
        """
        with self._turn:
            try:
                return self._execute(*words)
            except redis.ConnectionError:
                return self._execute(*words, *again)

    def run(self, script: Script, keys: tuple[str, ...], *arguments: Argument) -> Any:
        """On a second try, when the first may have run, the script gets one more argument."""
        return self.command("EVALSHA", script.sha, len(keys), *keys, *arguments, again=("again",))

    def replicated(
        self, replicas: int, script: Script, keys: tuple[str, ...], *arguments: Argument
    ) -> bool:
        """Whether a script returns true, and what it wrote then reaches that many replicas."""
        with self._turn:
            # WAIT counts only the writes of its own connection.
            pipeline = self._topology.primary_for(keys[0]).pipeline(transaction=False)
            pipeline.execute_command("EVAL", _SOURCES[script.sha], len(keys), *keys, *arguments)
            pipeline.execute_command("WAIT", replicas, REPLICA_WAIT_MS)
            done, reached = pipeline.execute()
            return bool(done and reached >= replicas)

    def ask_every_primary(self, *words: Argument) -> list[Any]:
        with self._turn:
            return [primary.execute_command(*words) for primary in self._topology.primaries()]

    def dedicated(self) -> Any:
        """A connection outside the pool, for pub/sub. The caller disconnects it."""
        with self._turn:
            socket = self._topology.dedicated()
            socket.connect()
            return socket

    def close(self) -> None:
        self._topology.close()

    def _execute(self, *words: Any) -> Any:
        try:
            return self._topology.execute(*words)
        except NoScriptError:
            return self._topology.execute("EVAL", _SOURCES[words[1]], *words[2:])
