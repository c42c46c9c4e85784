"""What a player pays and waits for on a bad link, through the SDKs themselves."""

import contextlib
import time

from tests.benchmarks import peer
from tests.benchmarks.rounds import Row
from tests.clients.building import PROGRAMS
from tests.clients.remote import Runner
from tests.clients.scene import RUNNERS, Scene
from tests.clients.wire import Wire
from tests.support.processes import eventually
from tests.support.sandbox import Sandbox

ONE_WAY_SECONDS = 0.15


def _scenes(folder):
    """A table for each SDK. Dart is there once `make test-all` has installed it."""
    with Sandbox(folder) as server:
        for sdk, name in ("js", "JavaScript"), ("dart", "Dart"):
            if sdk == "js" or (PROGRAMS / "bin/dartvm").exists():
                with Runner(RUNNERS[sdk]()) as runner, contextlib.ExitStack() as stack:
                    stack.callback(runner.close_tables)
                    yield name, Scene(runner, stack.enter_context, server.url, server.api_key)


def bytes_a_deal(folder, quick):
    """One seat's mean over a game, with every header, and with the answers to its own moves."""
    deals = 1 if quick else 12
    for name, scene in _scenes(folder):
        scene.seat(rules={"deals": deals, "twelve_wins": False})
        sizes = scene.bytes_a_deal(deals)
        for way, size, most in zip(("stream", "long poll"), sizes, (30, 55), strict=True):
            measure, kb = f"Downloaded in a deal: {name}, by {way}", size / 1000
            yield Row(measure, f"{kb:.1f} kB", "", f"at most {most} kB", kb <= most)
    peer.install()
    for settings in (), ("deltaState",):
        with peer.Peer(folder, *settings) as server, Wire(server.port) as wire:
            kb = server.bytes_a_deal(wire, deals) / 1000
        named = "`deltaState`" if settings else "its defaults"
        yield Row(f"Downloaded in a deal: boardgame.io, with {named}", f"{kb:.1f} kB", "", "", True)


def waits(folder, quick):
    """The longest of several tries, by the clock, on a link whose round trip is 300 ms."""
    cases = {
        "From the signal's return to a move's arrival, after refused connections": _after(
            "dropped"
        ),
        "The same, after connections that hang": _after("frozen"),
        "From `reconnect()` to `live`, with every connection dead": _reconnecting,
        "From `reconnect()` to a move's answer, with every connection dead": _moving,
    }
    for name, scene in _scenes(folder):
        scene.seat(rules={"deals": 3, "twelve_wins": False})
        for measure, case in cases.items():
            longest = max(case(scene, *_on_a_slow_link(scene), n) for n in range(1 if quick else 8))
            yield Row(f"{measure}: {name}", f"{longest:.1f} s", "", "at most 3 s", longest <= 3)


def _on_a_slow_link(scene):
    scene.play_until("play")
    seat = scene.settle()["turn"]
    wire = scene.own_wire(seat)
    scene.tables[seat].call("presence")  # which leaves an idle connection
    wire.delay = ONE_WAY_SECONDS
    return scene.tables[seat], wire


def _seconds_until(check):
    began = time.monotonic()
    eventually(check, 60)
    return time.monotonic() - began


def _tap(table):
    return table.tap("play", table.game["you"]["legal_cards"][0])["version"]


def _after(kind):
    def tunnel(scene, table, wire, number):
        with wire.tunnel(kind):
            version = _tap(table)
            time.sleep(6 + 0.25 * number)  # so that the signal returns at each point between tries
        seconds = _seconds_until(lambda: scene.read(table)["version"] > version)
        table.outcome()
        return seconds

    return tunnel


def _reconnecting(scene, table, wire, number):
    wire.freeze()
    states = len(table.heard["state"])
    table.call("reconnect")
    return _seconds_until(lambda: "live" in table.heard["state"][states:])


def _moving(scene, table, wire, number):
    wire.freeze()
    table.call("reconnect")
    _tap(table)
    return _seconds_until(table.outcome)
