"""Following games as they move, for streams and long polls.

Nothing is pushed to a follower. It is woken, and takes what it lacks by its own cursor, so a slow
one holds nobody up and nothing queues for it. A game's followers in one process share one read.
"""

import time

from service import metrics, sync
from service.store import keys
from service.store.redis.connection import Unavailable
from service.store.redis.pubsub import PubSub
from service.tables.queries import Queries
from service.tables.table import Table

# A cluster can lose a wake-up with no connection dropping, so an idle game is read again anyway.
RECHECK_SECONDS = 10


class _Feed:
    def __init__(self, game_id: str, queries: Queries) -> None:
        self.game_id = game_id
        self.followers: set[Follower] = set()
        self._queries = queries
        self._table = Table(game_id)
        self._announced: str | None = None  # the hash of the log's end, if a wake-up gave it
        self._good_until = 0.0
        self._lock = sync.Lock()

    def doubt(self, last_hash: str | None = None) -> None:
        self._announced, self._good_until = last_hash, 0.0

    def wake(self, last_hash: str | None) -> None:
        self.doubt(last_hash)
        for follower in self.followers:
            follower.woken.set()

    def table(self) -> Table:
        with self._lock:
            if time.monotonic() >= self._good_until:
                # Before the read, so that a wake-up during it is not forgotten.
                last_hash, self._announced = self._announced, None
                self._good_until = time.monotonic() + RECHECK_SECONDS
                try:
                    self._table = self._written_here(last_hash) or self._queries.read(self.game_id)
                except BaseException:
                    self.doubt()
                    raise
            return self._table

    def _written_here(self, last_hash: str | None) -> Table | None:
        cached = self._queries.cached(self.game_id)
        fits = cached and cached.head.last_hash == last_hash and cached.head >= self._table.head
        return cached if fits else None


class Follower:
    def __init__(self, feeds: "Feeds", feed: _Feed, seconds: float) -> None:
        self.woken = sync.Event()
        self.woken.set()  # a wake-up may have passed since the caller last read the game
        self._feeds = feeds
        self._feed = feed
        self._until = time.monotonic() + seconds

    @property
    def active(self) -> bool:
        return not self._feeds.closing and time.monotonic() < self._until

    def table(self) -> Table:
        self.woken.clear()
        return self._feed.table()

    def wait(self, seconds: float) -> None:
        """Until the game may have moved, or for `seconds` at most."""
        if self.active:
            self.woken.wait(min(seconds, self._until - time.monotonic()))

    def close(self) -> None:
        self._feeds.release(self._feed, self)


class Feeds:
    """For the greenlets of one web worker, which switch only where they wait."""

    def __init__(self, queries: Queries, pubsub: PubSub, most_followers: int) -> None:
        self.closing = False
        self._queries = queries
        self._pubsub = pubsub
        self._room = most_followers
        self._feeds: dict[str, _Feed] = {}

    def cap_at(self, most_followers: int) -> int:
        """Lower the cap, before anyone follows. Returns the cap now in force."""
        self._room = min(self._room, most_followers)
        return self._room

    def follow(self, game_id: str, seconds: float) -> Follower:
        """The caller must close it."""
        if self._room <= 0 or self.closing:
            raise Unavailable("no room for another stream")
        self._room -= 1
        metrics.streams.inc()
        feed = self._feeds.setdefault(game_id, _Feed(game_id, self._queries))
        follower = Follower(self, feed, seconds)
        feed.followers.add(follower)
        feed.doubt()  # the newcomer's token may be newer than what the others have seen
        if len(feed.followers) == 1:
            self._pubsub.listen(keys.channel(game_id), feed.wake)
        return follower

    def release(self, feed: _Feed, follower: Follower) -> None:
        self._room += 1
        metrics.streams.dec()
        feed.followers.remove(follower)
        if not feed.followers:
            del self._feeds[feed.game_id]
            self._pubsub.ignore(keys.channel(feed.game_id), feed.wake)

    def close(self) -> None:
        """End every stream and long poll, so that the process can stop."""
        self.closing = True
        for feed in self._feeds.values():
            for follower in feed.followers:
                follower.woken.set()
