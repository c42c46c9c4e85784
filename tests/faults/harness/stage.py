"""What is harmed: Redis in one of its set-ups, two API servers, a worker and a reader."""

import contextlib
import secrets

from tests.faults.harness.ledger import Ledger
from tests.faults.harness.network import Network
from tests.faults.harness.reader import Reader
from tests.support.processes import Service, Worker
from tests.support.proxy import Proxy
from tests.support.receiver import Receiver
from tests.support.topologies import Cluster, Node, Pair, Sentinel

SETTINGS = {
    "THREE58_BOT_DELAY_MS": 10,
    "THREE58_LOG_LEVEL": "warning",
    "THREE58_PACK_AFTER_SECONDS": 1,
    "THREE58_RATE_LIMITS": "on",
    "THREE58_SEARCH_THREADS": 1,
    # `turn.started` would cost more than the moves themselves.
    "THREE58_WEBHOOK_EVENTS": "game.started,deal.scored,game.finished",
}
DURABLE = "--appendfsync", "always"


class Stage(contextlib.ExitStack):
    def __init__(self, setup, folder):
        super().__init__()
        self.setup, self.folder, self.ledger = setup, folder, Ledger()

    def __enter__(self):
        try:
            self._receiver = self.enter_context(Receiver())
            settings = getattr(self, f"_start_{self.setup}")() | self._receiver.settings | SETTINGS
            self.worker = self.enter_context(Worker(self.folder, **settings))
            self.services = [self.enter_context(Service(self.folder, **settings)) for _ in range(2)]
            self.urls = [service.url for service in self.services]
            self.reader = self.enter_context(Reader(self.folder, self.urls))
        except BaseException:
            self.close()
            raise
        return self

    def _start_single(self):
        server = self.enter_context(Node(self.folder, *DURABLE))
        self.primaries = lambda: [server]
        return self._start_proxy(server)

    def _start_managed(self):
        self.group = self.enter_context(Pair(self.folder))
        self.primaries = lambda: [self.group.primary]
        return self._start_proxy(self.group.primary)

    def _start_sentinel(self, **options):
        # Long enough that a busy machine does not fail over unasked.
        self.group = self.enter_context(Sentinel(self.folder, down_after_ms=2_000, **options))
        self.primaries = lambda: [self.group.primary()]
        return self.group.settings | {"THREE58_REDIS_REPLICAS": 1}

    def _start_namespaces(self):
        self.network = self.enter_context(Network())
        return self._start_sentinel(machines=self.network.machines, password=secrets.token_hex())

    def _start_cluster(self):
        self.group = self.enter_context(Cluster(self.folder, *DURABLE))
        self.primaries = lambda: self.group.servers
        return self.group.settings

    def _start_proxy(self, server):
        self.proxy = self.enter_context(Proxy(server.port))
        return {"REDIS_URL": f"redis://127.0.0.1:{self.proxy.port}"}

    def refusals(self, *codes):
        """How many commands the primaries have answered with one of these errors."""
        return sum(primary.refusals(*codes) for primary in self.primaries())

    def collect_webhooks(self):
        """Into the ledger. It must be done often, since a signature is good for five minutes."""
        while self._receiver.seen:
            self.ledger.notified(self._receiver.seen.pop().verified())
