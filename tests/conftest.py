"""Loads the checkout as `hermes_holographic`, whatever its folder is called."""

import contextlib
import importlib.util
import sys
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

TESTS = Path(__file__).resolve().parent
ROOT = TESTS.parent

# With the root on the path, our `tools` and `cli` would hide Hermes' own.
sys.path[:] = [str(TESTS), *(entry for entry in sys.path if Path(entry).resolve() != ROOT)]

spec = importlib.util.spec_from_file_location(
    "hermes_holographic", ROOT / "__init__.py", submodule_search_locations=[str(ROOT)]
)
sys.modules[spec.name] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules[spec.name])

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_real_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HERMES_HOME", str(tmp_path / "global-home"))
    monkeypatch.delenv("HERMES_TIMEZONE", raising=False)


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def start(home):
    """Starts providers in one home, as `support.host.Agent`, and shuts them down after the test."""
    from support.host import Agent

    with contextlib.ExitStack() as started:
        yield lambda settings=None, **init: started.enter_context(Agent(home, settings, **init))


@pytest.fixture
def agent(start):
    return start()


@pytest.fixture
def set_time(monkeypatch):
    """Stops the product's clock at a UTC time, such as "2024-03-01 12:00"."""

    def stop_at(moment):
        seconds = datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp()
        monkeypatch.setattr("hermes_holographic.model.clock.time", SimpleNamespace(time=lambda: seconds))

    return stop_at


@pytest.fixture(params=["wal", "delete"])
def journal_mode(request, monkeypatch):
    """Runs a test in both modes: Hermes avoids WAL on some file systems and SQLite builds."""

    def choose(db):
        db.execute(f"PRAGMA journal_mode = {request.param}").fetchall()

    monkeypatch.setattr("hermes_holographic.provider._journal_chooser", lambda: choose)
    return request.param
