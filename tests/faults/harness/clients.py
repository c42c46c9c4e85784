"""Clients that retry with the same key on any server, and write down all that they are told."""

import contextlib
import random
import time

import requests

from service.tables.idempotency import receipt_for
from tests.faults.harness.ledger import CLOSED, UNAVAILABLE, Write
from tests.support.client import Api, new_key
from tests.support.streams import parse

PATIENCE_SECONDS = 60
RETRY_SECONDS = 0.25  # sooner than Retry-After, so that more tries land inside each fault


class GaveUp(Exception):
    """An answer that no retry can mend, or none at all."""


class Client(contextlib.ExitStack):
    def __init__(self, urls, ledger):
        super().__init__()
        self._apis = [self.enter_context(Api(url)) for url in urls]
        self._ledger = ledger

    def get(self, path, token, **params):
        return self.ask("GET", path, token, params=params).json()

    def write(self, path, body, token="", seat=None):
        key = new_key()
        response = self.ask("POST", path, token, key=key, json=body)
        answer = response.json()
        game = answer.get("game", answer)
        entry_id, route = receipt_for(token, key, b"").id, path.rpartition("/")[2]
        write = Write(entry_id, route, body, seat, game["version"])
        self._ledger.acknowledge(game["id"], write, "Idempotent-Replayed" in response.headers)
        return answer

    def ask(self, method, path, token, **options):
        began = time.monotonic()
        while time.monotonic() < began + PATIENCE_SECONDS:
            with self._noting_breaks():
                response = random.choice(self._apis).request(method, path, token, **options)
                if self._accepted(response):
                    if "wait" not in options.get("params", ()):
                        self._ledger.waited(time.monotonic() - began)
                    return response
            time.sleep(RETRY_SECONDS)
        raise GaveUp(f"{method} {path} still failed after {PATIENCE_SECONDS} s")

    def follow(self, path, token, events):
        """Add a game's stream to `events` until it finishes, resuming after every break."""
        heard = time.monotonic()
        while time.monotonic() < heard + PATIENCE_SECONDS:
            last = events[-1]["seq"] if events else 0
            headers = {"Authorization": f"Bearer {token}", "Last-Event-ID": str(last)}
            api = random.choice(self._apis)
            url = f"{api.url}{path}/stream?seconds={PATIENCE_SECONDS}"
            with (
                self._noting_breaks(),
                api.session.get(url, headers=headers, stream=True, timeout=45) as response,
            ):
                for event in _events(response) if self._accepted(response) else ():
                    events.append(event)
                    heard = time.monotonic()
                    if event["type"] == "game_finished":
                        return
            time.sleep(RETRY_SECONDS)
        raise GaveUp(f"the stream of {path} had no event for {PATIENCE_SECONDS} s")

    def _accepted(self, response):
        if not response.ok:
            self._ledger.failed(status := str(response.status_code))
            if status != UNAVAILABLE:
                raise GaveUp(f"{response.request.method} {response.url}: {response.text}")
        return response.ok

    @contextlib.contextmanager
    def _noting_breaks(self):
        try:
            yield
        except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError) as error:
            # A timeout in the middle of a body comes as a ConnectionError.
            self._ledger.failed("timeout" if "timed out" in str(error) else CLOSED)
        except requests.Timeout:
            self._ledger.failed("timeout")


def _events(response):
    unfinished = b""
    for chunk in response.iter_content(None):
        *frames, unfinished = (unfinished + chunk).split(b"\n\n")
        yield from filter(None, map(parse, frames))
