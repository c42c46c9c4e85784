"""`three58 serve`: start each part, start it again if it dies, and stop them all on exit."""

import contextlib
import ctypes
import fcntl
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from service.server import aof, disk, embedded, preflight
from service.settings import BadSetting, Settings
from service.store.redis.connection import Connection, Unavailable

_GUNICORN_SETTINGS = "python:service.server.gunicorn_settings"
GUNICORN = [sys.executable, "-P", "-m", "service.server.web", "-c", _GUNICORN_SETTINGS]
WORKER = [sys.executable, "-P", "-m", "service", "worker"]
STOP_SECONDS = 17  # longer than gunicorn's graceful_timeout


class Part:
    def __init__(
        self, name: str, command: list[str], env: Mapping[str, str], locks: tuple[int, ...] = ()
    ) -> None:
        self.name = name
        # In a session of its own, so that Ctrl-C reaches the parts through us, in order.
        self._start = partial(
            subprocess.Popen,
            command,
            env=env,
            pass_fds=locks,
            start_new_session=True,
            preexec_fn=_end_with_parent,
        )
        self._process = self._start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def why_stopped(self) -> str:
        return "its output is above"

    def revive(self) -> None:
        if not self.alive:
            why = self.why_stopped()
            print(f"three58: {self.name} stopped; starting it again: {why}", file=sys.stderr)
            self._process = self._start()

    def stop(self) -> None:
        self._process.terminate()
        try:
            self._process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()


class _Redis(Part):
    def __init__(self, server: Path, data_dir: Path, path: Path, lock: int) -> None:
        # Redis holds the lock too, so that one left running never shares its files with another.
        command = embedded.command(server, data_dir, path)
        super().__init__("Redis", command, embedded.environment(), (lock,))
        self._data_dir, self._socket = data_dir, path
        self._had_socket = True  # nothing revives it before it has answered

    def why_stopped(self) -> str:
        return embedded.why_stopped(self._data_dir)

    def revive(self) -> None:
        """Also if its socket is cleaned out of the temporary folder: nothing can then connect."""
        if self._had_socket and not self._socket.exists():
            print(f"three58: {self._socket} has gone", file=sys.stderr)
            self.stop()
        with contextlib.suppress(OSError):
            self._socket.parent.mkdir(mode=0o700, exist_ok=True)
        super().revive()
        self._had_socket = self._socket.exists()


class StartFailed(Exception):
    """A part ended before it was ready. The message says why, or where to look."""


class _Stopped(Exception):
    """We were told to stop before every part was ready."""


def serve(settings: Settings) -> None:
    check_address(settings)
    preflight.check_temporary_folder()
    if settings.redis_url:
        preflight.check_redis(settings)
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stopping.set())

    with contextlib.suppress(_Stopped), contextlib.ExitStack() as stack:
        env, parts = dict(os.environ), []
        if not settings.redis_url:
            redis, env["REDIS_URL"] = stack.enter_context(own_redis(settings.data_dir, stopping))
            parts.append(redis)
        api = Part("the API", GUNICORN, env)
        stack.callback(api.stop)
        worker = Part("the worker", WORKER, env)
        stack.callback(worker.stop)
        parts += api, worker
        _await(api, lambda: _is_listening(settings), stopping)
        print(f"three58: serving on http://{settings.address}", file=sys.stderr)
        while not stopping.wait(0.5):
            for part in parts:
                part.revive()


def check_address(settings: Settings) -> None:
    """Fail in one line where gunicorn would try five times."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        socket.create_server((settings.host, settings.port), family=family).close()
    except (OSError, UnicodeError) as error:
        cause = str(error).partition(" (while")[0]
        raise BadSetting(f"THREE58_HOST and PORT: cannot use {settings.address}: {cause}") from None


@contextlib.contextmanager
def own_redis(data_dir: Path, stopping: threading.Event) -> Iterator[tuple[Part, str]]:
    server = embedded.find_server()
    # The socket is not in the data folder, whose path may be too long for one.
    with _locked(data_dir) as lock, tempfile.TemporaryDirectory(prefix="three58-") as private:
        _prepare(data_dir)
        path = Path(private, "redis.sock")
        redis = _Redis(server, data_dir, path, lock)
        url = f"unix://{path}"
        try:
            _await(redis, lambda: _answers(url), stopping)
            yield redis, url
        finally:
            redis.stop()


def _prepare(data_dir: Path) -> None:
    if trouble := disk.trouble(data_dir):
        raise BadSetting(f"THREE58_DATA_DIR: {trouble}")
    try:
        aof.trim_zeros(data_dir)
    except OSError as error:
        raise BadSetting(f"THREE58_DATA_DIR: cannot use {data_dir}: {error}") from None


@contextlib.contextmanager
def _locked(data_dir: Path) -> Iterator[int]:
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (data_dir / "lock").open("w")
    except OSError as error:
        raise BadSetting(f"THREE58_DATA_DIR: cannot use {data_dir}: {error.strerror}") from None
    with lock:
        for _ in range(20):  # the last holder may still be on its way out
            with contextlib.suppress(BlockingIOError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            time.sleep(0.1)
        else:
            raise BadSetting(f"THREE58_DATA_DIR: another three58 is using {data_dir}")
        yield lock.fileno()


def _await(part: Part, ready: Callable[[], bool], stopping: threading.Event) -> None:
    while not ready():
        if not part.alive:
            raise StartFailed(f"{part.name} did not start: {part.why_stopped()}")
        if stopping.wait(0.05):
            raise _Stopped


def _answers(url: str) -> bool:
    with (
        contextlib.closing(Connection(Settings(redis_url=url))) as redis,
        contextlib.suppress(Unavailable),
    ):
        return bool(redis.command("PING"))
    return False


def _is_listening(settings: Settings) -> bool:
    with contextlib.suppress(OSError), socket.create_connection((settings.host, settings.port), 1):
        return True
    return False


def _end_with_parent() -> None:
    """On Linux, have the kernel stop this child even if we are killed outright."""
    if sys.platform == "linux":
        pr_set_pdeathsig = 1
        ctypes.CDLL(None).prctl(pr_set_pdeathsig, signal.SIGTERM)
