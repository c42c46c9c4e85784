"""Packing a finished game that has been quiet."""

from service.bootstrap import Services
from service.store.jobs import Job
from service.tables import rewriting


def pack(services: Services, job: Job) -> None:
    """If the log has changed meanwhile, the job falls due again."""
    table = services.queries.search(job.game_id)[0]
    if not table.game.result or rewriting.pack(services.events, table):
        services.jobs.reschedule(job)
