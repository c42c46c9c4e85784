"""Firefox and WebKit as Debian builds them. Playwright drives only builds of its own.

Each has `send(command, **parameters)` for the few WebDriver commands that a game needs.
"""

import json
import signal
import socket

import requests

from tests.support.processes import Process, environment, free_port

# Firefox has many services that call home. With no DNS, none of them finds its way.
OFFLINE = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


class Engine(Process):
    def __init__(self, folder, *command, **settings):
        env = environment(HOME=folder, TMPDIR=folder, **settings)
        env = {name: value for name, value in env.items() if not name.lower().endswith("_proxy")}
        super().__init__(command, folder / "browser.log", env)

    def is_ready(self):
        with socket.create_connection(("127.0.0.1", self.port), 1):
            return True


class Firefox(Engine):
    """Debian has no geckodriver, so this speaks Marionette, which is what that would speak."""

    def __init__(self, folder):
        self.port = free_port()
        preferences = OFFLINE | {"marionette.port": self.port}
        lines = (f'user_pref("{key}", {json.dumps(to)});\n' for key, to in preferences.items())
        (folder / "user.js").write_text("".join(lines))
        super().__init__(folder, "firefox-esr", "--headless", "--marionette", "--profile", folder)

    def open(self):
        with socket.create_connection(("127.0.0.1", self.port), 90) as connection:
            self.stream = connection.makefile("rwb")
        self._receive()  # a greeting
        self.send("NewSession")

    def send(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        *_, error, result = self._receive()
        assert not error, error
        return (result or {}).get("value")

    def _receive(self):
        length = b""
        while (byte := self.stream.read(1)).isdigit():
            length += byte
        return json.loads(self.stream.read(int(length)))

    def __exit__(self, *_):
        self.kill()
        if hasattr(self, "stream"):
            self.stream.close()


ROUTES = {"Navigate": "url", "ExecuteScript": "execute/sync", "PerformActions": "actions"}


class WebKit(Engine):
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/session"
        command = "xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={self.port}"
        super().__init__(folder, *command, WEBKIT_DISABLE_COMPOSITING_MODE=1)

    def open(self):
        self.url += "/" + self._post(self.url, {"capabilities": {}})["sessionId"]

    def send(self, command, **parameters):
        return self._post(f"{self.url}/{ROUTES[command]}", parameters)

    def _post(self, url, body):
        response = requests.post(url, json=body, timeout=90)
        assert response.ok, response.text
        return response.json()["value"]

    def __exit__(self, *_):
        self.signal(signal.SIGTERM)  # so that Xvfb removes its lock
        self.process.wait(20)
        self.kill()
