import sys

import pytest

from spite_tui.cli import main


@pytest.fixture
def spite(monkeypatch, capsys):
    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["spite", *map(str, arguments)])
        with pytest.raises(SystemExit) as leaving:
            main()
        out, err = capsys.readouterr()
        assert (leaving.value.code or 0) == status, err
        assert len(err.splitlines()) == bool(status)
        return err if status else out

    return run
