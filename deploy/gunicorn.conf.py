"""The service's own gunicorn settings, changed for life behind a proxy."""

import subprocess
import sys

from service.settings import BadSetting, Settings

try:
    Settings.from_environment()
except BadSetting as error:
    sys.exit(f"three58: {error}")

from service.server import gunicorn_settings
from service.server.gunicorn_settings import *  # noqa: F403

# Longer than a proxy keeps an idle connection, or it may send a move down one that is closing.
keepalive = 75


def on_starting(server: object) -> None:
    """The checks of `three58 api`, in a process apart: gevent must patch before they load."""
    if subprocess.call([sys.executable, "-P", "-m", "service.server.preflight"]):
        sys.exit(1)
    gunicorn_settings.on_starting(server)
