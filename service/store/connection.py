"""Talking to Redis, with every failure turned into `Unavailable` within seconds."""

import hashlib
from importlib.resources import files
from typing import Any, TypeAlias

import redis
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError
from redis.retry import Retry

Argument: TypeAlias = str | bytes | int | float

TIMEOUT_SECONDS = 2
POOL_SIZE = 50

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
    def __init__(self, url: str) -> None:
        pool = redis.BlockingConnectionPool.from_url(
            url,
            max_connections=POOL_SIZE,
            timeout=TIMEOUT_SECONDS,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            protocol=2,
            retry=Retry(NoBackoff(), 0),
        )
        self._client: Any = redis.Redis.from_pool(pool)

    def command(self, *words: Argument, again: tuple[Argument, ...] = ()) -> Any:
        """Tried once more, with `again` added, if the connection breaks.

        Never after a timeout, which would double the wait.
        """
        try:
            try:
                return self._execute(*words)
            except redis.ConnectionError:
                return self._execute(*words, *again)
        except redis.RedisError as error:
            raise Unavailable(str(error)) from error

    def run(self, script: Script, keys: tuple[str, ...], *arguments: Argument) -> Any:
        """On a second try, when the first may have run, the script gets one more argument."""
        return self.command("EVALSHA", script.sha, len(keys), *keys, *arguments, again=("again",))

    def _execute(self, *words: Any) -> Any:
        try:
            return self._client.execute_command(*words)
        except NoScriptError:
            return self._client.execute_command("EVAL", _SOURCES[words[1]], *words[2:])

    def dedicated(self) -> Any:
        """A connection outside the pool, for pub/sub. The caller disconnects it."""
        pool = self._client.connection_pool
        socket = pool.connection_class(**pool.connection_kwargs)
        try:
            socket.connect()
        except redis.RedisError as error:
            raise Unavailable(str(error)) from error
        return socket

    def close(self) -> None:
        self._client.close()
