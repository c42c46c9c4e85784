"""How full Redis is."""

from typing import Any, NamedTuple

from service.store.redis.connection import Connection


class Memory(NamedTuple):
    used: int
    limit: int  # 0 if there is none

    @property
    def share(self) -> float:
        return self.used / self.limit if self.limit else 0.0


def fullest(redis: Connection, key: str | None = None) -> Memory:
    """Of the primary that holds `key`, or of the one that is nearest to its limit."""
    servers = map(_memory, redis.ask_primaries("INFO", "memory", holding=key))
    return max(servers, key=lambda memory: (memory.share, memory.used))


def _memory(info: dict[str, Any]) -> Memory:
    """As Redis counts against its limit: without the buffers for replicas and its file."""
    used = info["used_memory"] - info.get("mem_not_counted_for_evict", 0)
    return Memory(used, info.get("maxmemory", 0))
