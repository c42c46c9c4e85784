"""Finding the Redis that holds a key: one server, a Sentinel's primary, or a node of a Cluster."""

import contextlib
import math
import random
import threading
import time
from typing import Any, Protocol

import redis
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.connection import parse_url
from redis.retry import Retry

from service.settings import Settings

TIMEOUT_SECONDS = 2
MOST_CONNECTIONS = 50
SENTINEL_LOOK_SECONDS = 0.5

_OPTIONS = {
    "socket_timeout": TIMEOUT_SECONDS,
    "socket_connect_timeout": TIMEOUT_SECONDS,
    "protocol": 2,
    # The library's own ten retries would hide from a script that it may have run already.
    "retry": Retry(NoBackoff(), 0),
}


class Topology(Protocol):
    def execute(self, *words: Any) -> Any:
        """Send a command to whichever primary it is for."""

    def primary_for(self, key: str) -> Any: ...

    def primaries(self) -> list[Any]: ...

    def dedicated(self) -> Any:
        """A connection, not yet connected, that hears whatever is published anywhere."""

    def close(self) -> None: ...


def topology(settings: Settings) -> Topology:
    url = settings.redis_url
    if settings.redis_mode == "single":
        return _OnePrimary(redis.Redis.from_url(url, **_OPTIONS))
    options: dict[str, Any] = _OPTIONS | parse_url(url)  # type: ignore[no-untyped-call]
    usual_port = 26379 if settings.redis_mode == "sentinel" else 6379
    nodes = [(options.pop("host"), options.pop("port", usual_port)), *settings.redis_nodes]
    if options.pop("connection_class", None):
        options["ssl"] = True
    if settings.redis_mode == "cluster":
        options.pop("db", None)
        return _Cluster(nodes, options)
    own = {name: value for name, value in options.items() if name not in ("db", "username")}
    own |= {"password": settings.sentinel_password or None}
    own |= {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}  # there are others to ask
    sentinel: Any = redis.Sentinel(nodes, sentinel_kwargs=own, **options)  # type: ignore[no-untyped-call]
    return _Watched(sentinel.master_for(settings.sentinel_name))


class _OnePrimary:
    def __init__(self, client: Any) -> None:
        self._client = client

    def execute(self, *words: Any) -> Any:
        return self._client.execute_command(*words)

    def primary_for(self, key: str) -> Any:
        return self._client

    def primaries(self) -> list[Any]:
        return [self._client]

    def dedicated(self) -> Any:
        return _outside_the_pool(self._client)

    def close(self) -> None:
        self._client.close()


class _Watched(_OnePrimary):
    """The primary that the Sentinels name.

    The library asks them only to connect. But after a manual failover the old primary keeps its
    connections, and takes writes that it will throw away, for ten seconds or so.
    """

    _next_look = 0.0

    def execute(self, *words: Any) -> Any:
        if time.monotonic() >= self._next_look:
            self._next_look = math.inf  # one caller looks, and the others go on
            try:
                with contextlib.suppress(redis.RedisError):  # the primary may outlive them all
                    self._client.connection_pool.get_master_address()  # drops stale connections
            finally:
                self._next_look = time.monotonic() + SENTINEL_LOOK_SECONDS
        return super().execute(*words)


class _Cluster:
    def __init__(self, nodes: list[tuple[str, int]], options: dict[str, Any]) -> None:
        self._seeds = nodes
        self._options = options
        self._connected: Any = None
        self._answered = ""
        self._lock = threading.Lock()

    @property
    def _client(self) -> Any:
        """Made at first use, since that connects: the service must start while Redis is down."""
        if self._connected is None:
            if not self._lock.acquire(timeout=TIMEOUT_SECONDS):
                raise redis.TimeoutError("still looking for the cluster")
            try:
                self._connected = self._connected or redis.RedisCluster(
                    startup_nodes=[ClusterNode(*seed) for seed in self._seeds],  # type: ignore[no-untyped-call]
                    require_full_coverage=False,  # a lost node fails only its own buckets
                    dynamic_startup_nodes=False,  # nodes' addresses may all change; names do not
                    **self._options,
                )
            finally:
                self._lock.release()
        return self._connected

    def execute(self, *words: Any) -> Any:
        return self._ping() if words == ("PING",) else self._client.execute_command(*words)

    def _ping(self) -> Any:
        """Any node will do, since losing one fails only the games that it holds."""
        # The last to answer goes first, so a silent node delays one probe and not all of them.
        for node in sorted(self._client.get_primaries(), key=lambda n: n.name != self._answered):
            with contextlib.suppress(redis.ConnectionError, redis.TimeoutError):
                pong = self._client.ping(target_nodes=node)
                self._answered = node.name
                return pong
        raise redis.ConnectionError("no node of the cluster answers")

    def primary_for(self, key: str) -> Any:
        return self._client.get_redis_connection(self._client.get_node_from_key(key))

    def primaries(self) -> list[Any]:
        return list(map(self._client.get_redis_connection, self._client.get_primaries()))

    def dedicated(self) -> Any:
        return _outside_the_pool(random.choice(self.primaries()))

    def close(self) -> None:
        if self._connected is not None:
            self._connected.close()


def _outside_the_pool(client: Any) -> Any:
    pool = client.connection_pool
    return pool.connection_class(**pool.connection_kwargs)
