import stat
import sys

import pytest

from spite_tui.server.club.home import club_file, sole_use
from spite_tui.server.club.organiser import Organiser
from spite_tui.storage.club.members import Roll
from spite_tui.storage.database import Database
from spite_tui.storage.folders import database_file
from tests.support.club import open_club
from tests.support.commands import run
from tests.support.playouts import bot_game, stored


def restore(file, status=0):
    return run("restore", "--club", "--yes", file, status=status)


def codes():
    return {member.name: code for member, code in Roll(Database(club_file())).codes().items()}


@pytest.fixture
def organiser():
    organiser = Organiser(club_file())
    for name in ("Ann", "Sam", "Bob"):
        organiser.invite(name)
    return organiser


@pytest.fixture
def file(organiser, tmp_path):  # noqa: ARG001
    run("backup", "--club", tmp_path / "club.backup")
    return tmp_path / "club.backup"


async def test_a_new_machine_needs_only_the_backup(tmp_path, monkeypatch):
    file = tmp_path / "club.backup"

    def facts(club):
        opened = club.club
        deal = opened.storage.deal_of_day(club.clock().date())
        return club.codes, opened.listener.fingerprint, deal, club.state(1)

    async with open_club() as club:
        await (await club.enter("Ann")).deal("Sam short")
        invitation = club.organiser.invite("Sam")
        before = facts(club)
        assert "Backed up the club, with 1 game" in run("backup", "--club", file)
    if sys.platform != "win32":
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
    monkeypatch.setenv("SPITE_HOME", str(tmp_path / "new machine"))
    said = restore(file)
    assert "Who can now enter: Ann, Sam and Bob." in said
    assert "do so again" in said
    assert invitation.code not in said
    assert Organiser(club_file()).invite("Sam") == invitation
    assert not database_file().exists()
    async with open_club() as club:
        assert facts(club) == before
        assert "Game 1, with Ann" in (await club.enter("Sam")).welcome


def test_later_removals_and_replacements_stand(organiser, file):
    bob = codes()["Bob"]
    organiser.replace("Ann")
    ann = organiser.replace("Ann").code
    organiser.replace("Sam")
    organiser.remove("Sam")
    organiser.invite("Kim")
    said = restore(file)
    assert codes() == {"Ann": ann, "Bob": bob}
    assert "Who can now enter: Ann and Bob." in said
    assert "to be invited again: Kim." in said
    restore(file)
    assert codes() == {"Ann": ann, "Bob": bob}


def test_a_removal_outlasts_a_backup_from_before_the_member_came(organiser, file, tmp_path):
    organiser.invite("Kim")
    run("backup", "--club", tmp_path / "later")
    organiser.remove("Kim")
    restore(file)
    organiser.invite("Lee")
    restore(tmp_path / "later")
    assert list(codes()) == ["Ann", "Sam", "Bob"]


def test_a_restore_can_be_taken_back(organiser, file):
    organiser.invite("Kim")
    before = codes()
    restore(file)
    restore(f"{club_file()}.before-restore")
    assert codes() == before


def test_namesakes_in_another_club_change_nothing(file, tmp_path, monkeypatch):
    before = codes()
    monkeypatch.setenv("SPITE_HOME", str(tmp_path / "other"))
    other = Organiser(club_file())
    other.invite("Ann")
    other.remove("Ann")
    restore(file)
    assert codes() == before


async def test_a_backup_from_before_the_first_opening_leaves_the_key_and_port(organiser, file):
    async with open_club() as club:
        fingerprint = club.club.listener.fingerprint
    invitation = organiser.invite("Ann")
    restore(file)
    assert organiser.invite("Ann") == invitation
    async with open_club() as club:
        assert club.club.listener.fingerprint == fingerprint


def test_what_a_damaged_file_still_knows_is_kept(organiser, file):
    organiser.remove("Sam")
    query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'games'"
    ((page, size),) = organiser.database.rows(query)
    with club_file().open("r+b") as stream:
        stream.seek((page - 1) * size)
        stream.write(b"\xff" * size)
    assert "is damaged" in run("club", "members", status=1)
    assert "Who can now enter: Ann and Bob." in restore(file)
    club_file().write_text("ruined" * 100)
    assert "do so again" in restore(file)


def test_neither_kind_of_backup_is_taken_for_the_other(games, file, tmp_path):
    stored(games, bot_game("own"))
    run("backup", tmp_path / "own")
    before = database_file().read_bytes(), club_file().read_bytes()
    assert "is a club's backup. Add --club" in run("restore", "--yes", file, status=1)
    assert "is a player's backup" in restore(tmp_path / "own", status=1)
    assert (database_file().read_bytes(), club_file().read_bytes()) == before


def test_a_restore_needs_consent_and_a_closed_club(organiser, file):
    organiser.invite("Kim")
    assert "Add --yes" in run("restore", "--club", file, status=1)
    with sole_use(club_file()):
        assert "The club is open" in restore(file, status=1)
    assert "Kim" in codes()


def test_there_is_no_backup_of_no_club(tmp_path, home):
    assert "There is no club here" in run("backup", "--club", tmp_path / "none", status=1)
    assert not home.exists()
