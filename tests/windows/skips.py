"""A pytest plugin for Windows, which leaves out what needs POSIX or numba."""

import pexpect
import pytest

_POSIX_ONLY = ("tests/terminal", "tests/lab/test_signals.py")


def pytest_ignore_collect(collection_path):
    return any(map(collection_path.match, _POSIX_ONLY)) or None


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    is_lab = collector.path.parent.name == "lab"
    if is_lab and report.failed and "No module named 'numba'" in report.longreprtext:
        report.outcome = "skipped"
        report.longrepr = (str(collector.path), 1, "needs numba")
    return report


def _skip_for(need):
    return lambda *_, **__: pytest.skip(f"needs {need}")


@pytest.fixture(autouse=True, scope="session")
def _skip_what_cannot_run():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pexpect, "spawn", _skip_for("a pseudo-terminal"), raising=False)
        patch.setattr(
            "tests.support.hosts.Lines.__init__", _skip_for("OpenSSH, or select() on a pipe")
        )
        yield
