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


class Unavailable(Exception):
    """The work cannot be done just now. A write that ends so may or may not have happened."""


class Script:
    """A file in `lua/`. Each is safe to run twice, since a reply can be lost."""

    def __init__(self, name: str) -> None:
        self.source = files(__package__).joinpath("lua", f"{name}.lua").read_bytes()
        self.sha = hashlib.sha1(self.source).hexdigest()


class Connection:
    def __init__(self, url: str) -> None:
        pool = redis.BlockingConnectionPool.from_url(
            url,
            max_connections=POOL_SIZE,
            timeout=TIMEOUT_SECONDS,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            protocol=2,
            # Once more after a broken connection, but never after a timeout: that doubles the wait.
            retry=Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError,)),
        )
        self._client: Any = redis.Redis.from_pool(pool)

    def command(self, *words: Argument) -> Any:
        try:
            return self._client.execute_command(*words)
        except redis.RedisError as error:
            raise Unavailable(str(error)) from error

    def run(self, script: Script, keys: tuple[str, ...], *arguments: Argument) -> Any:
        try:
            return self.command("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except Unavailable as failure:
            if not isinstance(failure.__cause__, NoScriptError):
                raise
        return self.command("EVAL", script.source, len(keys), *keys, *arguments)

    def close(self) -> None:
        self._client.close()
