import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from spite_tui.storage.folders import database_file
from spite_tui.storage.games import SavedGames

NO_NETWORK = Path(__file__).parent / "support" / "no_network"

# As the command does: the network is too small to share among threads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# The tests play few compiled games, and optimising would take longer than they do.
os.environ.setdefault("NUMBA_OPT", "0")
# A script's background job ignores Ctrl+C, and so would every program that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=12,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own games or settings, or depends on their terminal."""
    monkeypatch.setenv("SPITE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.delenv("NO_COLOR", raising=False)
    # With no interfaces, a table that is hosted from the menu listens on 127.0.0.1.
    monkeypatch.setattr("spite_tui.server.addresses.interfaces", list)
    monkeypatch.setenv("PYTHONPATH", str(NO_NETWORK), prepend=os.pathsep)
    return tmp_path / "home"


@pytest.fixture
def games():
    return SavedGames(database_file())


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail if any test is skipped.")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("no_skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, and --no-skips allows none.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
