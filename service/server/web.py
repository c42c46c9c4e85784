"""Gunicorn's command line, as `three58` runs it."""

from gunicorn.app.wsgiapp import WSGIApplication


class Application(WSGIApplication):  # type: ignore[misc]
    def chdir(self) -> None:
        """Gunicorn puts the working folder on `sys.path`, where any `service.py` would hide us."""


if __name__ == "__main__":
    Application(prog="gunicorn").run()
