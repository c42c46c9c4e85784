"""An operator's reader of `/v1/results`, in a process of its own so that it can be killed."""

import contextlib
import sqlite3
import sys
import time
from pathlib import Path
from urllib.parse import urlencode

from tests.faults.harness.clients import Client
from tests.faults.harness.ledger import Ledger
from tests.support.processes import API_KEY, Process

PAGE = 3  # small, so that cursors fall between games that ended together
IDLE_SECONDS = 0.25
# Nothing is unique, or the table would hide a result that came twice.
SCHEMA = "CREATE TABLE results (game_id); CREATE TABLE place AS SELECT NULL AS cursor"


class Reader(Process):
    def __init__(self, folder, urls):
        self._path = folder / "reader.sqlite"
        with _opened(self._path) as database:
            database.executescript(SCHEMA)
        super().__init__([sys.executable, "-m", __name__, self._path, *urls], folder / "reader.log")
        self.cwd = Path(__file__).parents[3]

    def results(self):
        """The id of each game that it has been given, as often as it was given."""
        with _opened(self._path) as database:
            return [game_id for (game_id,) in database.execute("SELECT game_id FROM results")]


def _opened(path):
    return contextlib.closing(sqlite3.connect(path, timeout=30))


def _read(path, *urls):
    """A page and its cursor are stored in one transaction, which is all that a reader owes."""
    with _opened(path) as database, Client(urls, Ledger()) as client:
        while True:
            [(cursor,)] = database.execute("SELECT cursor FROM place")
            query = urlencode({"limit": PAGE} | ({"cursor": cursor} if cursor else {}))
            page = client.get(f"/v1/results?{query}", API_KEY)
            with database:
                database.executemany("INSERT INTO results VALUES (:id)", page["results"])
                database.execute("UPDATE place SET cursor = :next_cursor", page)
            if not page["results"]:
                time.sleep(IDLE_SECONDS)


if __name__ == "__main__":
    _read(*sys.argv[1:])
