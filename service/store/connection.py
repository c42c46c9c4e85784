"""Talking to Redis, with every failure turned into `Unavailable` within seconds."""

import contextlib
import hashlib
import threading
from collections.abc import Iterator
from importlib.resources import files
from typing import Any, TypeAlias

import redis
from redis.exceptions import NoScriptError, RedisClusterException

from service.settings import Settings
from service.store.topology import MOST_CONNECTIONS, TIMEOUT_SECONDS, topology

Argument: TypeAlias = str | bytes | int | float

REPLICA_WAIT_MS = 1_000

_FAILURES = (redis.RedisError, RedisClusterException)
_SOURCES: dict[str, bytes] = {}


class Unavailable(Exception):
    """The work cannot be done just now. A write that ends so may or may not have happened."""


class Script:
    """A file in `lua/`. Each is safe to run twice, since a reply can be lost."""

    def __init__(self, name: str) -> None:
        source = files(__package__).joinpath("lua", f"{name}.lua").read_bytes()
        self.sha = hashlib.sha1(source).hexdigest()
        _SOURCES[self.sha] = source


class Connection:
    def __init__(self, settings: Settings) -> None:
        self._topology = topology(settings)
        # Callers queue here, because Sentinel's pool, like the default one, raises when it is full.
        self._free = threading.Semaphore(MOST_CONNECTIONS)

    def command(self, *words: Argument, again: tuple[Argument, ...] = ()) -> Any:
        """Tried once more, with `again` added, if the connection breaks.

        Never after a timeout, which would double the wait.
        """
        with self._turn():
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
        with self._turn():
            # WAIT counts only the writes of its own connection.
            pipeline = self._topology.primary_for(keys[0]).pipeline(transaction=False)
            pipeline.execute_command("EVAL", _SOURCES[script.sha], len(keys), *keys, *arguments)
            pipeline.execute_command("WAIT", replicas, REPLICA_WAIT_MS)
            done, reached = pipeline.execute()
            return bool(done and reached >= replicas)

    def ask_every_primary(self, *words: Argument) -> list[Any]:
        with self._turn():
            return [primary.execute_command(*words) for primary in self._topology.primaries()]

    def dedicated(self) -> Any:
        """A connection outside the pool, for pub/sub. The caller disconnects it."""
        with self._turn():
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

    @contextlib.contextmanager
    def _turn(self) -> Iterator[None]:
        if not self._free.acquire(timeout=TIMEOUT_SECONDS):
            raise Unavailable("no connection to Redis is free")
        try:
            yield
        except _FAILURES as error:
            raise Unavailable(str(error)) from error
        finally:
            self._free.release()
