"""The names of keys. They are part of the stored format.

Redis Cluster refuses a script over two slots, so each game lives in one of a fixed number of
hash-tagged buckets, beside the indexes that must change with it. Users' text never enters a key.
"""

import hashlib
import re
import secrets
from functools import lru_cache
from typing import NamedTuple

BUCKETS = 64
JOBS_CHANNEL = "358:agenda"
ANY_LOG = "358:*:game:*"
_GAME_ID = re.compile(r"[0-3][0-9a-f]{21}")


def game_id(bucket: int, unique_hex: str) -> str:
    return f"{bucket:02x}{unique_hex[:20]}"


def new_game_id(bucket: int) -> str:
    return game_id(bucket, secrets.token_hex())


def game_of(key: str) -> str | None:
    """The game whose log this is."""
    game_id = key.partition(":game:")[2]
    return game_id if is_game_id(game_id) else None


def is_game_id(text: str) -> bool:
    return _GAME_ID.fullmatch(text) is not None


def bucket_of(game_id: str) -> int:
    return int(game_id[:2], 16)


def bucket_for(text: str) -> int:
    return hashlib.sha256(text.encode()).digest()[0] % BUCKETS


def in_bucket(bucket: int, name: str) -> str:
    return f"358:{{{bucket:02x}}}:{name}"


def in_one_bucket(key: str, other: str) -> bool:
    return key.partition("}")[0] == other.partition("}")[0]


class GameKeys(NamedTuple):
    log: str  # the only truth
    ids: str  # of its entries
    notes: str


@lru_cache(maxsize=4_096)  # every read and write needs them
def of_game(game_id: str) -> GameKeys:
    log = in_bucket(bucket_of(game_id), f"game:{game_id}")
    return GameKeys(log, f"{log}:ids", f"{log}:notes")


def of_search(search_id: str) -> tuple[str, str]:
    """The question and the answer."""
    asked = in_bucket(bucket_of(search_id), f"search:{search_id}")
    return asked, f"{asked}:answer"


def claim(entry_id: str) -> str:
    """Names the game in which an idempotency key was used, for requests that name no game."""
    return in_bucket(bucket_for(entry_id), f"claim:{entry_id}")


def invite(bucket: int, code: str) -> str:
    return in_bucket(bucket, f"invite:{code}")


def jobs(kind: str, bucket: int) -> str:
    return in_bucket(bucket, f"due:{kind}")


def alive(bucket: int) -> str:
    return in_bucket(bucket, "alive")


def resumed(bucket: int) -> str:
    return in_bucket(bucket, "resumed")


def player(digest: str, part: str = "") -> str:
    return in_bucket(bucket_for(digest), f"player:{digest}{part and ':'}{part}")


def results(bucket: int) -> str:
    return in_bucket(bucket, "results")


def open_tables(bucket: int) -> str:
    return in_bucket(bucket, "open")


def presence(bucket: int) -> str:
    return in_bucket(bucket, "presence")


def channel(game_id: str) -> str:
    """Where a game's appends are announced. The scripts know it as the name of the log."""
    return of_game(game_id).log
