"""The Dart SDK's package and types. test_scenarios.py has what it shares with the other SDK."""

import re
import shutil
import sys
from urllib.parse import urlsplit

import pytest

from tests.clients.building import HERE, PROGRAMS, ROOT, program, run
from tests.clients.newer import NewerService
from tests.clients.remote import Runner
from tests.clients.wire import Wire
from tests.manual.pages import blocks, read
from tests.support.processes import eventually

SDK = ROOT / "clients/dart"
README = read("clients/dart/README.md")
EXAMPLE, JOIN_ONCE = blocks(README, "dart")


def dart(*arguments, cwd):
    """With a home of its own, so that it has no package to draw on."""
    return run("dart", "--suppress-analytics", *arguments, cwd=cwd, HOME=cwd.parent)


def test_its_types_are_those_of_the_contract(tmp_path):
    renewed = tmp_path / "types.dart"
    run(sys.executable, "clients/generator/dart_types.py", "openapi.yaml", renewed)
    is_current = renewed.read_bytes() == (SDK / "lib/src/types.dart").read_bytes()
    assert is_current, "Run `make dart-types`"


@pytest.mark.full
def test_it_is_formatted_and_passes_strict_analysis(tmp_path):
    # The analyzer needs the file `version`, which conda-forge's Dart lacks.
    (tmp_path / "version").write_text(re.search(r"[\d.]+", run("dart", "--version"))[0])
    for name in ("bin", "lib"):
        (tmp_path / name).symlink_to(PROGRAMS / name)
    copy = shutil.copytree(SDK, tmp_path / "three58")
    dart("pub", "get", "--offline", cwd=copy)
    dart("format", "--output=none", "--set-exit-if-changed", ".", cwd=copy)
    assert "No issues found" in dart("analyze", "--fatal-infos", "--sdk-path", tmp_path, cwd=copy)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """An empty project, once the README's commands have been run and its example saved."""
    folder = tmp_path_factory.mktemp("dart") / "app"
    (folder / "bin").mkdir(parents=True)
    (folder / "pubspec.yaml").write_text("name: app\nenvironment:\n  sdk: ^3.7.0\n")
    run("make", "-s", "dart-package", f"DIST={folder}", MAKEFLAGS="")
    path = f"{PROGRAMS / 'bin'}:/usr/bin:/bin"
    run("sh", "-ec", *blocks(README, "sh"), cwd=folder, HOME=folder.parent, PATH=path)
    (folder / "bin/play.dart").write_text(EXAMPLE, "utf-8")
    return folder


@pytest.fixture
def port(sandbox_server):
    return urlsplit(sandbox_server.url).port


def play(project, url, sandbox, script="bin/play.dart", deals=1):
    printed = dart("run", script, url, sandbox.api_key, cwd=project)
    game_id, winners = re.fullmatch(r"Game (\S+) was won by seats (.*)\n", printed).groups()
    game = sandbox.get(f"/v1/games/{game_id}", sandbox.api_key).json()
    assert (str(game["result"]["winners"]), len(game["score_sheet"])) == (winners, deals)


@pytest.mark.full
def test_the_readme_installs_it_and_plays_a_game(project, sandbox):
    play(project, sandbox.url, sandbox)


@pytest.mark.full
def test_the_readmes_loop_moves_once_a_turn_through_a_break_and_reactions(
    project, port, sandbox, running
):
    rules = "deals: 2, exchange: ExchangeDuty.none, twelveWins: false)"
    settings = f"{rules}, breakSeconds: 1, reactions: ['oops']"
    loop = "in table.turns) {"
    reacting = f"{loop} if (game.you!.hand.length.isOdd) table.react('oops').ignore();"
    wire = running(Wire(port))
    code = EXAMPLE.replace("deals: 1)", settings).replace(loop, reacting)
    (project / "bin/lively.dart").write_text(code, "utf-8")
    play(project, wire.url, sandbox, "bin/lively.dart", deals=2)
    assert len(wire.requests(r"POST \S+/plays")) == 2 * 16
    assert wire.requests(r"POST \S+/reactions")


@pytest.mark.full
def test_the_readmes_stored_join_takes_one_seat_across_a_restart(project, sandbox):
    lobby = sandbox.create(seats=[{}, {"kind": "open"}, {"kind": "open"}])
    (project / "bin/join.dart").write_text(f"""
        import 'dart:convert';
        import 'dart:io';
        import 'package:three58/three58.dart';
        {JOIN_ONCE}
        void main(List<String> args) async {{
          final table = await joinOnce(Three58(args[0]), args[1], 'Bora', File('joining.json'));
          print((table..close()).token);
        }}
    """)
    start = "run", "bin/join.dart", sandbox.url, lobby.seating["invite_code"]
    assert dart(*start, cwd=project) == dart(*start, cwd=project)
    assert [seat["kind"] for seat in lobby.view()["seats"]] == ["human", "human", "open"]


@pytest.mark.full
def test_it_plays_with_a_newer_service_whose_streams_are_held_back(project, port, sandbox):
    with NewerService(port) as newer:
        play(project, newer.url, sandbox)
    assert newer.unknown_events > 0
    assert sum("/stream" in path for path in newer.reads) == 1


@pytest.mark.full
def test_a_log_that_went_back_and_grew_again_is_noticed(port, sandbox, running):
    game, wire = sandbox.create(), running(Wire(port))
    runner = running(Runner([program("dartvm"), HERE / "runners/runner.dart"]))
    seat = {"id": game.id, "token": game.token(0)}
    table = runner.open("resume", seat, url=wire.url, streaming=True, silence_ms=30_000)
    # The table hears an event that the service does not have when it is asked again.
    wire.rewrite = lambda answer: answer.replace(b'"trump_named"', b'"lost_a_move"')
    assert game.send(*game.next_move()).ok
    eventually(lambda: table.heard["event"])
    wire.rewrite = lambda answer: answer
    table.call("reconnect")
    assert eventually(lambda: table.heard["reset"]) == [game.view(0)]
    table.call("close")
