"""Running a command in this process."""

from click.testing import CliRunner

from spite_tui.cli.spite import spite
from spite_tui.play.store import StoreError
from spite_tui.server import HostError


def run(*arguments, status=0):
    """All that it prints, and the message with which it is refused."""
    result = CliRunner().invoke(spite, list(map(str, arguments)))
    if isinstance(result.exception, HostError | StoreError):
        assert status == 1, result.exception
        return f"{result.output}{result.exception}"
    if not isinstance(result.exception, SystemExit | None):
        raise result.exception
    assert result.exit_code == status, result.output
    return result.output
