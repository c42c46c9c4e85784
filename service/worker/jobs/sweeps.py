"""Taking expired games out of their players' indexes, which Redis cannot expire piecemeal."""

from service.bootstrap import Services
from service.store.jobs import Job


def sweep(services: Services, job: Job) -> None:
    remaining = services.events.remaining_ms(job.game_id)
    if remaining is None:
        services.players.sweep(job.name)
    due = None if remaining is None else services.clock.now() + remaining + 1
    services.jobs.reschedule(job, due)
