"""Delivering webhooks, signed to Standard Webhooks."""

import base64
import hmac
import logging
import time

import urllib3

from service.bootstrap import Services
from service.settings import Settings
from service.store.jobs import Job
from service.tables.subscribers.webhooks import WEBHOOK_NOTE

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10
LEASE_MS = 1_500 * TIMEOUT_SECONDS
THREADS = 16
RETRY_SECONDS = (5, 30, 120, 600, 1_800, 3_600, 7_200, 14_400, 28_800, 32_400)  # just over a day

_http = urllib3.PoolManager(
    maxsize=THREADS, retries=False, timeout=urllib3.Timeout(total=TIMEOUT_SECONDS)
)


def deliver(services: Services, job: Job) -> None:
    game_id, name, failures = job.name.split(":")
    body = services.events.note(game_id, WEBHOOK_NOTE + name)
    message_id = f"msg_{game_id}_{name}"
    if body and (failure := _send(services.settings, message_id, body)):
        services.counts.tally("webhook_failures")
        about = {"game_id": game_id}
        if int(failures) < len(RETRY_SECONDS):
            log.warning("webhook %s will be retried: %s", message_id, failure, extra=about)
            due = services.clock.now() + 1000 * RETRY_SECONDS[int(failures)]
            services.jobs.reschedule(job, due, f"{game_id}:{name}:{int(failures) + 1}")
            return
        services.counts.tally("webhooks_dropped")
        log.error("webhook %s is dropped after a day: %s", message_id, failure, extra=about)
    services.events.drop_note(game_id, WEBHOOK_NOTE + name)
    services.jobs.reschedule(job)


def _send(settings: Settings, message_id: str, body: bytes) -> str | None:
    """Why it failed, if it did. That never quotes the URL, which may hold a secret."""
    if not settings.webhook_url:
        return "THREE58_WEBHOOK_URL is not set"
    sent_at = str(int(time.time()))
    signed = f"{message_id}.{sent_at}.".encode() + body
    signature = base64.b64encode(hmac.digest(settings.webhook_secret, signed, "sha256"))
    headers = {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": sent_at,
        "webhook-signature": f"v1,{signature.decode()}",
    }
    try:
        response = _http.request(
            "POST",
            settings.webhook_url,
            body=body,
            headers=headers,
            redirect=False,
            preload_content=False,
        )
    except urllib3.exceptions.HTTPError as error:
        return type(error).__name__
    # Only the status matters, so a body is never waited for.
    if response.length_remaining == 0:
        response.drain_conn()
    else:
        response.close()
    response.release_conn()
    return None if 200 <= response.status < 300 else f"status {response.status}"
