"""A pytest plugin for Windows, which skips each test where it first needs POSIX."""

import pexpect
import pytest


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
