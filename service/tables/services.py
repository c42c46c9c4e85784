"""The parts that a process needs to serve games, wired together."""

from service.settings import Settings
from service.store.connection import Connection
from service.store.log import Log
from service.tables.lobby import Lobby
from service.tables.reader import Reader
from service.tables.writer import Writer


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.redis = Connection(settings.redis_url)
        self.log = Log(self.redis, settings.retention_ms)
        self.reader = Reader(self.log)
        self.writer = Writer(self.log, self.reader)
        self.lobby = Lobby(self.writer)

    def close(self) -> None:
        self.redis.close()
