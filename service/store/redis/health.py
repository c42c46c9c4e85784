"""Is Redis set up to keep games?"""

from collections.abc import Iterator

from service.store.redis.connection import Connection, StoreError, Unavailable


def risks(redis: Connection) -> Iterator[str]:
    """From INFO, since hosted Redis often forbids CONFIG."""
    try:
        servers = redis.ask_primaries("INFO")
    except (StoreError, Unavailable) as error:
        yield f"Redis could not be checked: {error}"
        return
    if any(
        int(s.get("maxmemory", 0)) and s.get("maxmemory_policy") != "noeviction" for s in servers
    ):
        yield "Redis may evict games when it is full: set maxmemory-policy to noeviction"
    if not all(server.get("aof_enabled") for server in servers):
        yield (
            "Redis has no append-only file, so a restart loses every move since its last snapshot,"
            " or everything if it takes none: set appendonly to yes"
        )
