"""The JavaScript SDK as a package, and what test_scenarios.py does not ask of every SDK."""

import os
import re
import shutil
import socket
from functools import reduce
from urllib.parse import urlsplit

import pytest

from tests.clients.building import BIN, HERE, ROOT, program, run
from tests.clients.remote import Runner
from tests.clients.wire import Wire
from tests.logs.frozen import LOGS, restore
from tests.manual.pages import blocks, read
from tests.support.processes import Redis, eventually
from tests.support.stored import read_logs
from three58.api.contract import document
from three58.features.webhooks.queueing import _webhooks
from three58.game.evolve import evolve
from three58.game.formats import FORMAT
from three58.game.rules import SEATS
from three58.game.state import Game
from three58.json_output import encode
from three58.store.log import codec
from three58.table.event_views import event_view
from three58.table.people import People, Person
from three58.table.views import OPERATOR, Viewer, game_view

pytestmark = pytest.mark.full

PACKAGE = ROOT / "clients/js"
TSC = PACKAGE / "tools/node_modules/typescript/bin/tsc"
STRICT = "--strict", "--module", "nodenext", "--target", "es2022"
NODE_TYPES = "--typeRoots", PACKAGE / "tools/node_modules/@types", "--types", "node"
PROGRAMS = HERE / "typescript"
README = read("clients/js/README.md")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """An empty project, after the README's commands."""
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text("{}")
    (commands,) = blocks(README, "sh")
    script = commands.replace("path/to/clone", str(ROOT))
    run("sh", "-ec", script, cwd=folder, npm_config_offline="true", npm_config_audit="false")
    return folder


@pytest.fixture
def wire(sandbox_server, running):
    return running(Wire(urlsplit(sandbox_server.url).port))


@pytest.fixture
def example(wire, sandbox):
    code, _ = blocks(README, "js")
    return code.replace('"http://127.0.0.1:8358"', f'"{wire.url}", apiKey: "{sandbox.api_key}"')


def check_game(printed, sandbox):
    game_id, *winners = re.findall(r"[\w-]+", printed)
    game = sandbox.get(f"/v1/games/{game_id}", sandbox.api_key).json()
    assert game["result"]["winners"] == list(map(int, winners)) != []


def test_the_readmes_example_plays_a_game_as_typescript(project, example, wire, sandbox):
    (project / "typed.mts").write_text(example)
    run("node", TSC, *STRICT, "typed.mts", cwd=project)
    check_game(run("node", "typed.mjs", cwd=project), sandbox)
    assert wire.requests(r"GET \S+/stream")


def test_the_readmes_loop_moves_once_a_turn_through_a_break_and_reactions(
    project, example, wire, sandbox
):
    rules = (
        'deals: 2, exchange: "none", twelve_wins: false }, break_seconds: 1, reactions: ["oops"]'
    )
    reacting = 'if (game.you.hand.length % 2) table.react("oops");\n  const cards ='
    code = example.replace("deals: 1 }", rules).replace("const cards =", reacting)
    (project / "lively.mjs").write_text(code.replace('("oops")', '("oops").catch(() => {})'))
    check_game(run("node", "lively.mjs", cwd=project), sandbox)
    assert len(wire.requests(r"POST \S+/plays")) == 2 * 16
    assert wire.requests(r"POST \S+/reactions")


def test_an_api_key_holds_and_releases_a_table_that_it_watches(project, sandbox):
    (project / "hold.mjs").write_text("""
        import { Client } from "three58";
        const [url, apiKey] = process.argv.slice(2);
        const table = await new Client({ url, apiKey }).create({ seats: [{}, {}, {}] });
        for (const path of ["/hold", "/release", "/abort"]) {
          const { held, result } = await table.request("POST", path);
          console.log(held ?? result?.reason);
        }
        table.close();
    """)
    said = run("node", "hold.mjs", sandbox.url, sandbox.api_key, cwd=project, NO_COLOR=1)
    assert said.split() == ["true", "undefined", "aborted"]


def test_it_plays_as_javascript_within_react_natives_limits(project, example, wire, sandbox):
    (project / "play.mjs").write_text(example)
    sandbox.fault("createGame", "lost_reply")
    limits = HERE / "runners/react_native.mjs"
    check_game(run("node", "--import", limits, "play.mjs", cwd=project), sandbox)
    assert not wire.requests(r"GET \S+/stream")
    first, second = wire.keys("POST /v1/games ")
    assert first == second


def test_the_readmes_stored_join_takes_one_seat_across_a_restart(project, sandbox):
    lobby = sandbox.create(seats=[{}, {"kind": "open"}, {"kind": "open"}])
    imports, _, joining = blocks(README, "js")[1].partition("\n")
    (project / "restart.mjs").write_text(f"""
        {imports}
        import {{ Client }} from "three58";
        const [url, invite_code] = process.argv.slice(2), name = "Bora", items = new Map();
        const localStorage = {{
          getItem: (key) => items.get(key),
          setItem: (key, value) => items.set(key, value),
          removeItem: (key) => items.delete(key),
        }};
        async function start(client) {{ {joining}
          return table;
        }}
        const dying = new Client({{ url }}), join = dying.join.bind(dying);
        dying.join = (...given) => join(...given).then((table) => Promise.reject(table.close()));
        await start(dying).catch(() => {{}});
        (await start(new Client({{ url }}))).close();
        console.log([...items.keys()].join());
    """)
    said = run("node", "restart.mjs", sandbox.url, lobby.seating["invite_code"], cwd=project)
    assert said.split() == ["seat"]
    assert [seat["kind"] for seat in lobby.view()["seats"]] == ["human", "human", "open"]


def test_it_streams_with_expos_fetch(project, example, wire, sandbox):
    (project / "play.mjs").write_text(example)
    check_game(run("node", "--import", HERE / "runners/expo.mjs", "play.mjs", cwd=project), sandbox)
    assert wire.requests(r"GET \S+/stream")


def test_without_crypto_the_key_of_a_seat_does_not_come_from_math_random(project, sandbox):
    (project / "twins.mjs").write_text("""
        import { Client } from "three58";
        Math.random = () => 0.5;
        const [url, apiKey] = process.argv.slice(2);
        const [backend, app] = [new Client({ url, apiKey }), new Client({ url })];
        const body = { seats: [{ kind: "open" }, { kind: "open" }, {}] };
        const create = () => backend.request("POST", "/v1/games", { body });
        const [{ invite_code, game }, other] = [await create(), await create()];
        const join = () => app.request("POST", "/v1/joins", { body: { invite_code } });
        const seats = [await join(), await join()].map((each) => each.seat_tokens[0].seat);
        console.log(game.id !== other.game.id, seats.join());
    """)
    limits = "--import", HERE / "runners/react_native.mjs"

    said = run("node", *limits, "twins.mjs", sandbox.url, sandbox.api_key, cwd=project)

    assert said.split() == ["true", "0,1"]


def test_a_log_that_went_back_and_grew_again_is_noticed(wire, sandbox, running):
    game, runner = sandbox.create(), running(Runner([program("node"), HERE / "runners/runner.mjs"]))
    table = runner.open("resume", {"id": game.id, "token": game.token(0)}, url=wire.url)
    # The table hears an event that the service does not have when it is asked again.
    wire.rewrite = lambda answer: answer.replace(b'"trump_named"', b'"lost_a_move"')
    assert game.send(*game.next_move()).ok
    eventually(lambda: table.heard["event"])
    wire.rewrite = lambda answer: answer
    table.call("reconnect")
    assert eventually(lambda: table.heard["reset"]) == [game.view(0)]
    table.call("close")


def test_the_types_pass_right_programs_and_refuse_each_mistake(project):
    """Each mistake is marked with @ts-expect-error, which fails if the line compiles."""
    shutil.copy(PROGRAMS / "mistakes.mts", project)
    run("node", TSC, *STRICT, "--noEmit", "mistakes.mts", cwd=project)


def sent_in(log):
    """All that the service sends about a game, each with the name of its type."""
    game, people = Game(), People((Person("Ayşe", "u-1", avatar="cat"),) * 9)
    viewers = OPERATOR, Viewer(sees_all=True), *map(Viewer, SEATS)
    for entry in map(codec.decode, log):
        before, game = game, reduce(evolve, entry.events, game)
        for viewer in viewers:
            yield "Game", game_view("id", game, people, viewer)
            for event in entry.events:
                yield "Event", event_view(entry.seq, entry.at, event, people, viewer)
        for kind, data in _webhooks("id", before, entry.events, game, people):
            yield "Webhook", {"type": kind, "timestamp": "", "data": data}


def test_the_types_fit_what_the_service_sends(project, running, tmp_path):
    """The newest frozen games have every type of event."""
    redis = running(Redis(tmp_path)).client
    restore(lambda _: redis, LOGS / f"v{FORMAT}")
    by_shape = {}
    for log in read_logs([redis]).values():
        for name, value in sent_in(log):
            text = encode(value).decode()
            by_shape[frozenset(re.findall(r'"[a-z_.]+"', text))] = f"({text}) satisfies {name};"
    imports = 'import type { Event, Game, Webhook } from "three58";'
    (project / "sent.mts").write_text("\n".join([imports, *by_shape.values()]))

    run("node", TSC, *STRICT, "--noEmit", "sent.mts", cwd=project)

    schemas = document()["components"]["schemas"]
    kinds = {*schemas["Event"]["x-variants"], *schemas["Webhook"]["x-variants"]}
    assert [kind for kind in kinds if not any(f'"{kind}"' in shape for shape in by_shape)] == []


def run_typed(project, name, code, *arguments):
    """Compile a program for Node and run it, with `three58` on the PATH."""
    (project / f"{name}.mts").write_text(code)
    run("node", TSC, *STRICT, *NODE_TYPES, f"{name}.mts", cwd=project)
    path = os.pathsep.join([str(BIN), os.environ["PATH"]])
    return run("node", f"{name}.mjs", *arguments, cwd=project, PATH=path)


def test_a_backend_has_each_of_the_operators_operations():
    source = read("clients/js/src/backend.js")
    operations = [each for item in document()["paths"].values() for each in item.values()]
    methods = set(re.findall(r"^  (\w+)\(", source, re.MULTILINE)) - {"constructor", "request"}

    assert methods >= {each["operationId"] for each in operations if each.get("x-closed")}
    assert methods <= {each["operationId"] for each in operations}
    assert methods <= set(re.findall(r"backend\.(\w+)", (PROGRAMS / "backend.mts").read_text()))


def test_a_backend_runs_games_in_a_sandbox_that_it_starts_and_stops(project):
    assert run_typed(project, "backend", (PROGRAMS / "backend.mts").read_text()) == "done\n"


def test_the_manuals_backend_creates_a_game_and_never_follows_it(project, wire, sandbox):
    (code,) = blocks(read("docs/backend.md"), "js")
    code = code.replace("http://127.0.0.1:8358", wire.url).replace("KEY", sandbox.api_key)

    game_id, token = run_typed(project, "manual", code).split()

    assert sandbox.get(f"/v1/games/{game_id}", token).json()["seats"][0]["name"] == "Ayşe"
    assert not wire.requests(r"GET /v1/games/")


def test_the_manuals_test_passes(project):
    (code,) = blocks(read("docs/testing.md"), "js")

    assert re.search(r"pass 1\b", run_typed(project, "sandboxed", code))


def test_a_sandbox_that_is_not_stopped_ends_with_its_program(project):
    code = 'import { startSandbox } from "three58/sandbox";console.log((await startSandbox()).url);'

    url = urlsplit(run_typed(project, "forgetful", code).strip())

    # `run` has waited for the sandbox too, which shares the program's standard error.
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((url.hostname, url.port))


def test_the_types_are_those_of_the_contract_and_the_source(tmp_path):
    run("sh", PACKAGE / "tools/types.sh", tmp_path)
    fresh, kept = (
        {path.name: path.read_bytes() for path in folder.iterdir()}
        for folder in (tmp_path, PACKAGE / "types")
    )
    stale = [name for name in fresh | kept if fresh.get(name) != kept.get(name)]
    assert stale == [], "run `make js-types`"
