"""The installed program from end to end, by nothing that only POSIX has."""

import asyncio
import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import asyncssh

from spite_tui.play.game import history
from spite_tui.rules.notation import format_action
from tests.support.playouts import bot_game

SPITE = Path(sys.executable).with_name("spite")
NAME = "Zoë 李明"
TERMS = ("--bot=casual", "--deal=windows", "--rule=payoff-size=5")
PATIENCE = 120


def spite(*arguments, typed=""):
    done = subprocess.run(
        [SPITE, *arguments],
        input=typed.encode(),
        capture_output=True,
        timeout=PATIENCE,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


@contextmanager
def running(*arguments):
    # Not by its launcher, which on Windows is another process than the one to be killed.
    command = [sys.executable, "-m", "spite_tui", *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.kill()


def own_moves():
    game = bot_game("windows")
    return [
        f"{format_action(action)}\r\n"
        for step, action in zip(history(game), game.actions, strict=False)
        if step.state.to_move == 0
    ]


def test_a_whole_game_in_line_mode_is_saved_listed_and_exported(games, tmp_path):
    said = spite("play", "--plain", "--name", NAME, *TERMS, typed="".join(own_moves()))
    assert "The deal code was windows." in said
    assert games.load(1).actions == bot_game("windows").actions
    assert f"{NAME} v Casual" in spite("games")
    spite("export", "1", "--output", tmp_path / f"{NAME}.toml")
    assert "game 2" in spite("import", tmp_path / f"{NAME}.toml")


def test_backup_and_restore_work_while_a_table_is_open(games, home, tmp_path):
    backup = tmp_path / f"{NAME}.db"
    with running("play", "--plain", *TERMS) as table:
        assert any(b"Your turn" in line for line in table.stdout)
        assert "1 game" in spite("backup", backup)
        spite("play", "--plain")
        assert "Restored 1 game" in spite("restore", backup, "--yes")
        assert len(games.summaries()) == 1
        table.communicate("".join(own_moves()).encode(), timeout=PATIENCE)
    assert games.load(1).actions == bot_game("windows").actions
    assert (home / "games.db.before-restore").exists()


async def test_a_guest_plays_a_whole_game_at_a_headless_host(games):
    hosting = ("--headless", "--json", "--bind=127.0.0.1", "--speed=instant", "--guest", NAME)
    with running("host", *hosting, *TERMS) as host:
        opened = json.loads(host.stdout.readline())
        (invitation,) = opened["invitations"]
        assert invitation["name"] == NAME
        async with (
            asyncio.timeout(PATIENCE),
            asyncssh.connect(
                "127.0.0.1",
                opened["port"],
                username=invitation["code"],
                known_hosts=None,
                client_keys=None,
                agent_path=None,
                config=None,
                gss_host=None,
            ) as connection,
            connection.create_process() as guest,
        ):
            guest.stdin.write("".join(own_moves()))
            await guest.stdout.readuntil("The deal code was windows.")
    assert games.load(1).actions == bot_game("windows").actions
