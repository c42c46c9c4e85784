"""Warnings at start-up about set-ups that work, but that an operator would regret."""

import ipaddress
import logging
import socket

from service.bootstrap import Services
from service.store.redis.health import risks

log = logging.getLogger(__name__)


def warn(services: Services) -> None:
    settings = services.settings
    if not settings.api_keys and not _is_loopback(settings.host):
        log.warning(
            "listening on %s with no THREE58_API_KEYS: anyone who can reach it can create games"
            " and read the metrics",
            settings.address,
        )
    for risk in risks(services.redis):
        log.warning(risk)


def _is_loopback(host: str) -> bool:
    addresses = (found[4][0] for found in socket.getaddrinfo(host, None))
    return all(ipaddress.ip_address(address).is_loopback for address in addresses)
