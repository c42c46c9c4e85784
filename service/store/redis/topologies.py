"""Finding the Redis that holds a key: one server, a Sentinel's primary, or a node of a Cluster."""

import contextlib
import math
import random
import threading
import time
from collections.abc import Callable
from typing import Any, Protocol

import redis
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.connection import parse_url
from redis.retry import Retry

from service.settings import Settings
from service.store.redis.batching import Batcher

TIMEOUT_SECONDS = 2
MOST_CONNECTIONS = 50
SENTINEL_LOOK_SECONDS = 0.5
SENTINEL_EPOCH_SECONDS = 15
SILENT_NODE_SECONDS = 3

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

    def node_of(self, key: str) -> str:
        """The same for keys on one primary."""

    def reconnect(self) -> None:
        """Drop the idle connections, which lead to a server that is no longer the primary."""

    def primaries(self) -> list[Any]: ...

    def dedicated(self) -> Any:
        """A connection, not yet connected, that hears whatever is published anywhere."""

    def close(self) -> None: ...


def topology(settings: Settings) -> Topology:
    url = settings.redis_url
    if settings.redis_mode == "single":
        return _Single(redis.Redis.from_url(url, **_OPTIONS))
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
    sentinel: Any = _Sentinels(nodes, sentinel_kwargs=own, **options)
    return _Watched(sentinel.master_for(settings.sentinel_name))


class _OnePrimary:
    def __init__(self, client: Any) -> None:
        self._client = client

    def execute(self, *words: Any) -> Any:
        return self._client.execute_command(*words)

    def primary_for(self, key: str) -> Any:
        return self._client

    def node_of(self, key: str) -> str:
        return ""

    def reconnect(self) -> None:
        self._client.connection_pool.disconnect(inuse_connections=False)

    def primaries(self) -> list[Any]:
        return [self._client]

    def dedicated(self) -> Any:
        return _outside_the_pool(self._client)

    def close(self) -> None:
        self._client.close()


class _Single(_OnePrimary):
    def __init__(self, client: Any) -> None:
        super().__init__(client)
        self._scripts = Batcher(self.dedicated)

    def execute(self, *words: Any) -> Any:
        # Only scripts, since the client reshapes the replies to other commands.
        return self._scripts.execute(*words) if words[0] == "EVALSHA" else super().execute(*words)

    def reconnect(self) -> None:
        self._scripts.close()
        super().reconnect()

    def close(self) -> None:
        self._scripts.close()
        super().close()


class _Sentinels(redis.Sentinel):
    """The library believes the first to answer, but one that was cut off names the old primary.

    Each failover raises the epoch. It is kept only for a while: rebuilt Sentinels start from 0.
    """

    _epoch = 0
    _heard_at = -math.inf

    def check_master_state(self, state: dict[str, Any], service_name: str) -> bool:
        now = time.monotonic()
        if state["config-epoch"] < self._epoch and now < self._heard_at + SENTINEL_EPOCH_SECONDS:
            return False
        self._epoch, self._heard_at = state["config-epoch"], now
        return bool(super().check_master_state(state, service_name))  # type: ignore[no-untyped-call]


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


class _ClusterClient(redis.RedisCluster):
    def command(self, **kwargs: Any) -> Any:
        """The constructor asks this of the first primary, and would fail for as long as it does."""
        return _first_answer(
            self.get_primaries(),  # type: ignore[no-untyped-call]
            lambda node: self.execute_command("COMMAND", target_nodes=node),  # type: ignore[no-untyped-call]
        )


def _first_answer(nodes: list[Any], ask: Callable[[Any], Any]) -> Any:
    for node in nodes[:-1]:
        with contextlib.suppress(redis.ConnectionError, redis.TimeoutError):
            return ask(node)
    return ask(nodes[-1])


class _Cluster:
    def __init__(self, nodes: list[tuple[str, int]], options: dict[str, Any]) -> None:
        self._seeds = nodes
        self._options = options
        self._connected: Any = None
        self._silent_until: dict[str, float] = {}  # by node
        self._lock = threading.Lock()

    @property
    def _client(self) -> Any:
        """Made at first use, since that connects: the service must start while Redis is down."""
        if self._connected is None:
            if not self._lock.acquire(timeout=TIMEOUT_SECONDS):
                raise redis.TimeoutError("still looking for the cluster")
            try:
                self._connected = self._connected or _ClusterClient(
                    startup_nodes=[ClusterNode(*seed) for seed in self._seeds],  # type: ignore[no-untyped-call]
                    # A lost node keeps its slots. Gaps mean a cluster that is still being set up,
                    # and the library would keep such a map for ever.
                    require_full_coverage=True,
                    dynamic_startup_nodes=False,  # nodes' addresses may all change; names do not
                    **self._options,
                )
            finally:
                self._lock.release()
        return self._connected

    def execute(self, *words: Any) -> Any:
        client = self._client
        if len(words) == 1:  # with no key, any node will do, and every process asks the same first
            silent = self._silent_until
            nodes = sorted(client.get_primaries(), key=lambda n: (silent.get(n.name, 0), n.name))
            return _first_answer(nodes, lambda node: self._send(node, words))
        node = client.nodes_manager.get_node_from_slot(client.determine_slot(*words))
        return self._send(node, words)

    def _send(self, node: Any, words: tuple[Any, ...]) -> Any:
        """Calls to a silent node fail at once, or they would use up every connection and thread."""
        if until := self._silent_until.get(node.name):
            if time.monotonic() < until:
                raise redis.TimeoutError(f"{node.name} is not answering")
            self._silent_until[node.name] = math.inf  # one caller tries it again
        try:
            return self._client.execute_command(*words, target_nodes=node)
        except redis.TimeoutError:
            self._silent_until[node.name] = time.monotonic() + SILENT_NODE_SECONDS
            raise
        finally:
            if self._silent_until.get(node.name) == math.inf:
                del self._silent_until[node.name]

    def primary_for(self, key: str) -> Any:
        return self._client.get_redis_connection(self._client.get_node_from_key(key))

    def node_of(self, key: str) -> str:
        return str(self._client.get_node_from_key(key).name)

    def reconnect(self) -> None:
        self._client.nodes_manager.initialize()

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
