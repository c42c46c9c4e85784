"""The Dart SDK as Flutter for the web builds it, on a page whose origin is not the service's."""

import functools
import http.server
import json
import re
import threading
from urllib.parse import urlsplit

import pytest

from tests.clients.building import ROOT, run
from tests.clients.wire import Wire
from tests.manual.pages import blocks, read
from tests.support.sandbox import Sandbox, SandboxApi

pytestmark = pytest.mark.full

# The README's example, with what a page has in place of a command line.
MAIN = """
void main() async {
  final args = Uri.base.queryParametersAll['arg']!, service = Three58(args[0], apiKey: args[1]);
  final seats = [NewSeat(name: 'Ayşe'), NewSeat(kind: SeatKind.open), NewSeat(kind: SeatKind.open)];
  final lobby = await service.create(NewGame(seats: seats));
  await lobby.sitDown();
  print('${lobby.game.seats.first.name} in ${lobby.serviceTime.year}');
  try {
    await lobby.nameTrump(Suit.clubs);
  } on Three58Exception catch (error) {
    print('${error.status} ${error.code}');
  }
  await lobby.leave();
  example(args);
}
"""
SCRIPTS = {
    "js": '<script src="main.js"></script>',
    "wasm": """<script type="module">
        import { compileStreaming } from "./main.mjs";
        (await (await compileStreaming(fetch("main.wasm"))).instantiate()).invokeMain();
    </script>""",
}


@pytest.fixture
def origin(tmp_path, running):
    """Where `tmp_path` is served."""
    files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    server = running(http.server.ThreadingHTTPServer(("127.0.0.1", 0), files))
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()


def build(target, folder):
    example, _ = blocks(read("clients/dart/README.md"), "dart")
    source = example.replace("package:three58", (ROOT / "clients/dart/lib").as_uri())
    (folder / "main.dart").write_text(source.replace("main(", "example(") + MAIN, "utf-8")
    options = "-O4" if target == "js" else "-O2", "-o", f"main.{target}"  # as in a release build
    run("dart", "--suppress-analytics", "compile", target, *options, "main.dart", cwd=folder)
    (folder / "index.html").write_text(f'<meta charset="utf-8">{SCRIPTS[target]}')


@pytest.mark.parametrize("target", SCRIPTS)
def test_it_plays_a_game_with_one_round_trip_a_move(target, origin, visitor, running, tmp_path):
    build(target, tmp_path)
    server = running(Sandbox(tmp_path, THREE58_CORS_ORIGINS=origin))
    sandbox, wire = running(SandboxApi(server)), running(Wire(urlsplit(server.url).port))
    wire.rewrite = lambda answer: re.sub(rb"(?<=\nDate: .{12})\d{4}", b"2099", answer)
    sandbox.fault("playCard", "lost_reply")
    page, printed = visitor.page, []
    page.on("console", lambda line: line.type == "log" and printed.append(line.text))

    with page.expect_console_message(lambda line: line.text.startswith("Game "), timeout=90_000):
        page.goto(f"{origin}/?arg={wire.url}&arg={server.api_key}")

    *before, last = printed
    assert before == ["Ayşe in 2099", "409 wrong_phase"]
    game_id, winners = re.fullmatch(r"Game (\S+) was won by seats (.*)", last).groups()
    game = sandbox.get(f"/v1/games/{game_id}", server.api_key).json()
    assert game["result"]["winners"] == json.loads(winners)
    plays = f"/v1/games/{game_id}/plays"
    keys = wire.keys(f"POST {plays}")
    assert (len(keys), len(set(keys))) == (17, 16)
    # The first move may not yet ask for a short answer, whose header needs a preflight of its own.
    assert b"".join(wire.sent).count(f"OPTIONS {plays} ".encode()) <= 2
    assert wire.requests(r"GET \S+/stream")
    assert [error for error in visitor.errors if "Failed to load resource" not in error] == []
