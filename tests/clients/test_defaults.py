"""Clients written by hand, on the usual libraries of the JVM and .NET with no setting changed."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.clients.building import DOTNET, HERE, build_dotnet, jars, run
from tests.support.client import Table
from tests.support.processes import API_KEY

pytestmark = pytest.mark.full

JARS = "okhttp", "okio", "jackson-core", "jackson-databind", "jackson-annotations", "gson"


@pytest.fixture(scope="module")
def reports(service, tmp_path_factory):
    """Each program leaves its streams idle for 11 seconds, so they run side by side."""
    folder = tmp_path_factory.mktemp("dotnet")

    def jvm():
        source = HERE / "jvm/Defaults.java"
        return json.loads(run("java", "-cp", jars(*JARS), source, service.url, API_KEY))

    def dotnet():
        program = build_dotnet("Defaults", folder)
        return json.loads(run("dotnet", program, service.url, API_KEY, **DOTNET))

    with ThreadPoolExecutor() as pool:
        return {"jvm": pool.submit(jvm), "dotnet": pool.submit(dotnet)}


@pytest.fixture(params=["jvm", "dotnet"])
def report(request, reports):
    return reports[request.param].result()


def test_it_creates_joins_and_finishes_a_game(report, api):
    game = Table(api, {"game": report, "seat_tokens": []}).view()
    assert (game["phase"], game["seats"][2]["name"]) == ("finished", "Çağrı")
    assert report["last"] == game | {"you": report["last"]["you"]}


def test_a_move_reaches_a_stream_that_was_idle(report):
    assert report["streamed"] == "hearts"


def test_a_turkish_error_reads_rightly(report):
    assert report["error"].endswith("rakamdan oluşur, 24 saat geçerlidir.")


def test_a_long_poll_outlasts_okhttps_read_timeout(reports):
    report = reports["jvm"].result()
    assert (report["read_timeout"], report["polled"]) == (10_000, "trump_named")


def test_gson_moves_with_a_version_that_has_a_point(reports):
    assert re.search(r'"expected_version":\d+\.0\b', reports["jvm"].result()["gson_sent"])
