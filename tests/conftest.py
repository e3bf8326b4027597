import pytest

from support.fleet import RealFleet


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PIPELINE_BROKER", raising=False)


@pytest.fixture(scope="session")
def steady_fleet(tmp_path_factory):
    """A fleet with a worker, for tests that do it no harm."""
    with RealFleet(tmp_path_factory.mktemp("fleet")) as fleet:
        fleet.start_worker(slots=2)
        yield fleet


@pytest.fixture
def fleet(tmp_path):
    """A Redis server of this test's own, with no workers yet."""
    with RealFleet(tmp_path) as fleet:
        yield fleet


@pytest.fixture(params=["local", "celery"])
def on_either(request):
    """The options that choose each executor."""
    return (
        []
        if request.param == "local"
        else ["--broker", request.getfixturevalue("steady_fleet").url]
    )


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="puzzles"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return saved
