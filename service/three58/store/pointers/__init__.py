"""Pointers lead to a game for a day: from an invite code, or from an idempotency key.

Each has a job in its game's bucket, which removes it when the day is up.
"""

from typing import NamedTuple

from three58.store import jobs, keys
from three58.store.jobs import Job, JobQueue
from three58.store.keys import Keys
from three58.store.log.effects import Condition, Effect, Write
from three58.store.redis.connection import Connection, Script
from three58.store.redis.durability import Durability

LIFETIME_MS = 86_400_000

_RELEASE, _NAMES = Script("pointers/release"), Script("pointers/names")


class Pointer(NamedTuple):
    bucket: int
    name: str

    @classmethod
    def of_job(cls, job_name: str) -> "Pointer":
        _, bucket, name = job_name.split(":", 2)
        return cls(int(bucket), name)

    def job_name(self, game_id: str) -> str:
        return f"{game_id}:{self.bucket}:{self.name}"


def key_pointer(entry_id: str) -> Pointer:
    """Leads to the game in which an idempotency key was used, for requests that name no game."""
    return Pointer(keys.bucket_for(entry_id), f"claim:{entry_id}")


def invite(bucket: int, code: str) -> Pointer:
    return Pointer(bucket, f"invite:{code}")


def pointing(pointer: Pointer, game_id: str, now: int) -> tuple[Effect, ...]:
    """Set a pointer in the game's own bucket. Nothing is stored if it leads to another game."""
    return (
        Condition(Write("GET", pointer.name), expected=game_id, absent=game_id),
        Write("SET", pointer.name, (game_id,)),
        *jobs.scheduling(jobs.POINTERS, pointer.job_name(game_id), now + LIFETIME_MS),
    )


def removing(pointer: Pointer, game_id: str) -> tuple[Effect, ...]:
    return Write("DEL", pointer.name), jobs.cancelling(jobs.POINTERS, pointer.job_name(game_id))


class Pointers:
    def __init__(
        self, redis: Connection, keys: Keys, durability: Durability, queue: JobQueue
    ) -> None:
        self._redis = redis
        self._keys = keys
        self._durability = durability
        self._queue = queue

    def follow(self, pointer: Pointer) -> str | None:
        key = self._keys.in_bucket(*pointer)
        game_id: bytes | None = self._redis.command("GET", key)
        if not game_id:
            self._durability.require_current(key)
        return game_id.decode() if game_id else None

    def point(self, pointer: Pointer, game_id: str, now: int) -> bool:
        """Set a pointer in another bucket than its game's. False if it leads to another game.

        It cannot be stored together with an entry, so whoever follows it checks the game's log.
        """
        key = self._keys.in_bucket(*pointer)
        self._durability.require_safe(key)
        self._queue.schedule(jobs.POINTERS, pointer.job_name(game_id), now + LIFETIME_MS)
        if not self._redis.command("SET", key, game_id, "NX") and self.follow(pointer) != game_id:
            return False
        self._durability.confirm(_NAMES, (key,), game_id)
        return True

    def expire(self, job: Job) -> None:
        """The job that removes a pointer when its day is up."""
        self.release(Pointer.of_job(job.name), job.game_id)

    def release(self, pointer: Pointer, game_id: str) -> None:
        """Remove a pointer and its job, unless the pointer has come to lead to another game."""
        key = self._keys.in_bucket(*pointer)
        self._durability.require_intact(key)  # or a restore would bring it back with no job
        self._redis.run(_RELEASE, (key,), game_id)
        self._queue.cancel(jobs.POINTERS, pointer.job_name(game_id))
