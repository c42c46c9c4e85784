import pytest

from tests.clients.remote import Runner
from tests.clients.scene import RUNNERS, Scene
from tests.support.sandbox import Sandbox


@pytest.fixture(scope="module", params=RUNNERS)
def runner(request):
    with Runner(RUNNERS[request.param]()) as started:
        yield started


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A sandbox of our own, so that no other test meets our faults or our unfinished games."""
    with Sandbox(tmp_path_factory.mktemp("sandbox")) as started:
        yield started


@pytest.fixture
def scene(runner, running, server):
    yield Scene(runner, running, server.url, server.api_key)
    runner.close_tables()
