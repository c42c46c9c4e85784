"""The parts that a process needs to serve games, wired together."""

from service.settings import Settings
from service.store.agenda import Agenda
from service.store.connection import Connection
from service.store.counts import Counts
from service.store.log import LONG_MS, Log
from service.store.players import PlayerIndex
from service.store.signals import Signals
from service.tables.feeds import Feeds
from service.tables.lobby import Lobby
from service.tables.questions import Questions
from service.tables.reader import Reader
from service.tables.registry import Registry
from service.tables.writer import Writer


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.redis = Connection(settings)
        self.log = Log(self.redis, settings.retention_ms)
        self.agenda = Agenda(self.redis)
        self.counts = Counts(self.redis, settings.retention_ms or LONG_MS)
        self.players = PlayerIndex(self.redis, self.agenda)
        self.signals = Signals(self.redis)
        self.reader = Reader(self.log)
        self.writer = Writer(settings, self.log, self.reader, self.players)
        self.lobby = Lobby(self.log, self.reader, self.writer)
        self.registry = Registry(self.log, self.reader, self.agenda, self.players)
        self.feeds = Feeds(self.reader, self.signals, settings.max_streams)
        self.questions = Questions(self.log, self.agenda, self.feeds)

    def close(self) -> None:
        self.redis.close()
