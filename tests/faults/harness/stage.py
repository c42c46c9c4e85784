"""A deployment to be harmed: Redis in one of its set-ups, two API servers and a worker."""

import contextlib

from tests.faults.harness.ledger import Ledger
from tests.support.processes import Redis, Service, Worker
from tests.support.proxy import Proxy
from tests.support.topologies import Cluster, Sentinel


class Stage(contextlib.ExitStack):
    def __init__(self, setup, folder):
        super().__init__()
        self.setup, self.folder, self.ledger = setup, folder, Ledger()

    def __enter__(self):
        try:
            settings = self._start_redis() | {"THREE58_BOT_DELAY_MS": 50}
            self.worker = self.enter_context(Worker(self.folder, **settings))
            self.services = [self.enter_context(Service(self.folder, **settings)) for _ in range(2)]
        except BaseException:
            self.close()
            raise
        self.urls = [service.url for service in self.services]
        return self

    def _start_redis(self):
        if self.setup == "single":
            self.servers = [self.enter_context(Redis(self.folder, "--appendfsync", "always"))]
            self.proxy = self.enter_context(Proxy(self.servers[0].port))
            return {"REDIS_URL": f"redis://127.0.0.1:{self.proxy.port}"}
        if self.setup == "sentinel":
            # Long enough that a busy machine does not fail over unasked.
            self.group = self.enter_context(Sentinel(self.folder, down_after_ms=2_000))
            self.servers = self.group.servers
            return self.group.settings | {"THREE58_REDIS_REPLICAS": 1}
        self.group = self.enter_context(Cluster(self.folder))
        self.servers = self.group.servers
        return self.group.settings

    def primaries(self):
        servers = [self.group.primary()] if self.setup == "sentinel" else self.servers
        return [server.client for server in servers]

    def refusals(self, *codes):
        """How many commands the primaries have answered with one of these errors."""
        stats = [primary.info("errorstats") for primary in self.primaries()]
        return sum(s.get(f"errorstat_{code}", {}).get("count", 0) for s in stats for code in codes)
