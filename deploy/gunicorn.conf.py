"""The service's own gunicorn settings, changed for life behind a proxy."""

import sys

from service.settings import BadSetting, Settings

try:
    if not Settings.from_environment().redis_url:
        raise BadSetting("REDIS_URL must be set")
except BadSetting as error:
    sys.exit(f"three58: {error}")

from service.server.gunicorn_settings import *  # noqa: F403

# Longer than a proxy keeps an idle connection, or it may send a move down one that is closing.
keepalive = 75
# Long enough for a request that waits for a hint. Streams end at once.
graceful_timeout = 15
