"""The generated C#, Dart and Kotlin send what their constructors build, and read the answers."""

import os

import pytest

from tests.clients.building import DOTNET, HERE, PROGRAMS, build_dotnet, generate, jars, run
from tests.support.client import Table
from tests.support.processes import API_KEY

pytestmark = pytest.mark.full


def csharp(folder, *arguments):
    """The whole client."""
    sources = generate("csharp", folder) / "src/Three58"
    return run("dotnet", build_dotnet("Generated", sources), *arguments, **DOTNET)


def dart(folder, *arguments):
    """The models alone: the rest needs packages from pub."""
    library = generate("dart", folder) / "lib"
    parts = "".join(f"part 'model/{model.name}';\n" for model in library.glob("model/*"))
    main = (HERE / "dart/main.dart").read_text("utf-8").replace("// MODELS", parts)
    (library / "main.dart").write_text(main, "utf-8")
    return run("dartvm", library / "main.dart", *arguments)


def kotlin(folder, *arguments):
    """The models alone: the rest needs Moshi and OkHttp 5."""
    models = generate("kotlin", folder) / "src/main/kotlin/three58/models"
    program = folder / "main.jar"
    options = "-cp", jars("gson"), "-include-runtime", "-d", program
    quick = "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"
    homes = {"CONDA_PREFIX": PROGRAMS, "JAVA_HOME": PROGRAMS / "lib/jvm"}
    run("kotlinc", *quick, models, HERE / "kotlin", *options, **homes)
    return run("java", "-cp", f"{program}{os.pathsep}{jars('gson')}", "MainKt", *arguments)


@pytest.mark.parametrize("client", [csharp, dart, kotlin])
def test_it_creates_joins_and_plays_a_deal(client, tmp_path, service, api):
    plain, played = (
        Table(api, {"game": {"id": game_id}, "seat_tokens": []}).view()
        for game_id in client(tmp_path, service.url, API_KEY).split()
    )
    # A field that the program left alone must not reach the game as false or zero.
    usual = api.create().view()
    assert (plain["rules"], plain["hints"]) == (usual["rules"], usual["hints"])
    assert played["rules"] == usual["rules"] | {"deals": 1}
    assert (played["phase"], played["seats"][2]["name"]) == ("finished", "Çağrı")
