"""Letting pages on other origins call the API."""

import re
from collections.abc import Iterable

from flask import Flask
from flask_cors import CORS

EXPOSED = ["ETag", "Idempotent-Replayed", "Location", "Retry-After", "X-Request-Id"]


def allow(app: Flask, origins: Iterable[str]) -> None:
    # Flask-Cors takes an origin with brackets for a pattern, so make each a true one.
    exact = [each if each == "*" else re.compile(f"{re.escape(each)}$") for each in origins]
    CORS(app, origins=exact, expose_headers=EXPOSED, max_age=7200, always_send=False)
