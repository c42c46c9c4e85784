"""Letting pages on other origins call the API."""

import re
from collections.abc import Iterable

from flask import Flask
from flask_cors import CORS

EXPOSED = [
    "Date",
    "ETag",
    "Game-Version",
    "Idempotent-Replayed",
    "Location",
    "Retry-After",
    "X-Request-Id",
]
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def allow(app: Flask, origins: Iterable[str]) -> None:
    # Flask-Cors would mistake an IPv6 origin for a pattern, so pass each as an escaped pattern.
    spelled = map(_as_browsers_send, origins)
    exact = [each if each == "*" else re.compile(f"{re.escape(each)}$") for each in spelled]
    CORS(app, origins=exact, expose_headers=EXPOSED, max_age=7200, always_send=False)


def _as_browsers_send(origin: str) -> str:
    """Return the origin in lower case, and without its scheme's default port."""
    origin = origin.lower()
    return origin.removesuffix(_DEFAULT_PORTS.get(origin.partition(":")[0], ""))
