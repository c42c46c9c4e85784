"""Bringing a player's index up to date with one game, since the two cannot change together."""

import contextlib

from service.bootstrap import Services
from service.store.codec import CorruptLog
from service.store.indexes import ACTIVE, PARTS
from service.store.jobs import Job


def sweep(services: Services, job: Job) -> None:
    remaining = services.events.remaining_ms(job.game_id)
    if remaining is None:
        services.players.remove(job.name, *PARTS)
        services.jobs.reschedule(job)
        return
    with contextlib.suppress(CorruptLog):  # it stays indexed until it expires
        if services.queries.search(job.game_id)[0].game.result:
            services.players.remove(job.name, ACTIVE)
    services.jobs.reschedule(job, services.clock.now() + remaining + 1)
