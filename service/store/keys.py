"""The names of keys. They are part of the stored format.

Redis Cluster refuses a script over two slots, so each game lives in one of a fixed number of
hash-tagged buckets, beside the indexes that must change with it. Users' text never enters a key.
"""

import hashlib
import re
import secrets

BUCKETS = 64
_GAME_ID = re.compile(r"[0-3][0-9a-f]{21}")


def new_game_id(bucket: int) -> str:
    return f"{bucket:02x}{secrets.token_hex(10)}"


def is_game_id(text: str) -> bool:
    return _GAME_ID.fullmatch(text) is not None


def bucket_of(game_id: str) -> int:
    return int(game_id[:2], 16)


def bucket_for(text: str) -> int:
    return hashlib.sha256(text.encode()).digest()[0] % BUCKETS


def in_bucket(bucket: int, name: str) -> str:
    return f"358:{{{bucket:02x}}}:{name}"


def of_game(game_id: str) -> tuple[str, str, str]:
    """The log, the ids of its entries, and its notes. Only the log is truth."""
    log = in_bucket(bucket_of(game_id), f"game:{game_id}")
    return log, f"{log}:ids", f"{log}:notes"


def claim(entry_id: str) -> str:
    """Names the game in which an idempotency key was used, for requests that name no game."""
    return in_bucket(bucket_for(entry_id), f"claim:{entry_id}")
