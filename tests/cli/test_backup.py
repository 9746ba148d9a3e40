import io
import sys

import pytest

from spite_tui.cli import main
from tests.support.playouts import bot_game, stored


class TypedAtATerminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def backup(spite, games, tmp_path):
    """A backup of one game, made before a second."""
    stored(games, bot_game("first"))
    assert "Backed up 1 game to" in spite("backup", tmp_path / "backup.db")
    stored(games, bot_game("second"))
    return tmp_path / "backup.db"


def test_a_restore_says_where_the_games_that_it_replaced_are(spite, games, home, backup):
    said = spite("restore", backup, "--yes")
    assert "Restored 1 game" in said
    assert str(home / "games.db.before-restore") in said
    assert len(games.summaries()) == 1


def test_with_nobody_to_ask_a_restore_needs_yes(spite, games, backup):
    assert "--yes" in spite("restore", backup, status=1)
    assert len(games.summaries()) == 2


@pytest.mark.parametrize(("answer", "left"), [("y\n", 1), ("n\n", 2), ("\n", 2)])
def test_at_a_terminal_a_restore_asks(games, backup, monkeypatch, answer, left):
    monkeypatch.setattr(sys, "argv", ["spite", "restore", str(backup)])
    monkeypatch.setattr(sys, "stdin", TypedAtATerminal(answer))
    monkeypatch.setattr(sys, "stderr", TypedAtATerminal())
    with pytest.raises(SystemExit):
        main()
    assert "will replace the saved games" in sys.stderr.getvalue()
    assert len(games.summaries()) == left


def test_a_name_that_is_taken_and_a_file_that_is_no_backup_get_one_line(spite, backup):
    assert "exists" in spite("backup", backup, status=1)
    assert "not a whole backup" in spite("restore", __file__, "--yes", status=1)
