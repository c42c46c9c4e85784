"""Taking expired games out of their players' indexes, which Redis cannot expire piecemeal."""

from service.clock import now
from service.store.agenda import Job
from service.tables.services import Services


def sweep(services: Services, job: Job) -> None:
    remaining = services.log.remaining_ms(job.game_id)
    if remaining is None:
        services.players.sweep(job.name)
    services.agenda.settle(job, None if remaining is None else now() + remaining + 1)
