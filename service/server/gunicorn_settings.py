"""Gunicorn's settings: `gunicorn -c python:service.server.gunicorn_settings`.

The master imports only this and the worker class, so gevent patches before the app is loaded.
"""

from service.server.web_worker import SPARE_CONNECTIONS
from service.settings import Settings

_settings = Settings.from_environment()

wsgi_app = "service.app:create_app()"
worker_class = "service.server.web_worker.WebWorker"
bind = _settings.address
workers = _settings.web_workers
# Streams count as connections, and at this limit every request hangs, so leave room above them.
worker_connections = _settings.max_streams + SPARE_CONNECTIONS
graceful_timeout = 4
keepalive = 15
loglevel = "warning"
control_socket_disable = True  # or gunicorn opens one in the home folder
