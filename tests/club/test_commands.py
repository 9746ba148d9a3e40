"""The organiser's commands, and a club that is reached by real ssh."""

import json
import signal
import stat
import subprocess
import sys

import pytest
from click.testing import CliRunner

from spite_tui.cli.spite import spite
from spite_tui.server import HostError
from spite_tui.server.club.home import club_file
from spite_tui.server.club.limits import ClubLimits
from spite_tui.server.club.organiser import Organiser
from spite_tui.storage.folders import database_file
from tests.support.browser import Tab, chromium
from tests.support.hosts import Lines, Reachable
from tests.support.terminal import SPITE


def club(*arguments):
    result = CliRunner().invoke(spite, ["club", *arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) if "--json" in arguments else result.stdout


class Opened(Reachable):
    def __init__(self, *options):
        super().__init__()
        command = (SPITE, "club", "open", "--json", "--bind", "127.0.0.1", *options)
        self.server = self.enter_context(Lines(*command))
        self.server.until("\n")
        self.opening = json.loads(self.server.text)
        self.port = self.opening["port"]
        self.codes = {}


def test_members_are_kept_while_the_club_is_closed():
    assert club("members", "--json") == club("standings", "--json") == []
    assert not club_file().exists()
    ann = club("invite", "Ann", "--json")
    assert list(ann) == ["name", "code"]
    assert club("invite", " ANN ", "--json") == ann
    assert ann["code"] in club("invite", "Ann")
    club("invite", "[b]Sam'); --")
    assert club("members") == "Ann\n[b]Sam'); --\n"
    assert club("replace", "ann", "--json")["code"] != ann["code"]
    club("remove", "[b]Sam'); --")
    assert club("standings", "--json") == [
        {"name": "Ann", "rating": 0, "won": 0, "drawn": 0, "lost": 0}
    ]
    assert "code" not in club("members", "--json")[0]
    assert not database_file().exists()
    if sys.platform != "win32":
        assert stat.S_IMODE(club_file().stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (("remove", "Zed"), "No member is called Zed"),
        (("replace", "Zed"), "No member is called Zed"),
        (("invite", "Master"), "cannot be called Master"),
        (("invite", "50"), "cannot be called 50"),
        (("invite", "you"), "cannot be called you"),
        (("invite", "\u2800"), "cannot be called"),
    ],
)
def test_a_name_that_will_not_do_is_refused_with_the_reason(arguments, why):
    with pytest.raises(HostError, match=why):
        club(*arguments)


def test_the_members_are_limited_and_a_removed_one_makes_room():
    organiser = Organiser(club_file(), limits=ClubLimits(members=1))
    organiser.invite("Ann")
    with pytest.raises(HostError, match="at most"):
        organiser.invite("Sam")
    organiser.remove("Ann")
    assert organiser.invite("Sam").code


def test_an_open_club_by_ssh_and_again_after_a_kill():
    with Opened("--port", "0", "--web", "--web-port", "0") as first:
        ann = club("invite", "Ann", "--json")
        sam = club("invite", "Sam", "--json")
        assert ann["command"].endswith(f"-p {first.port} {ann['code']}@127.0.0.1")
        assert ann["link"] == f"http://127.0.0.1:{first.opening['web_port']}/#{ann['code']}"
        assert stat.S_IMODE(club_file().parent.stat().st_mode) == 0o700
        second = subprocess.run(
            [SPITE, "club", "open", "--bind", "127.0.0.1", "--port", "0"],
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert second.returncode == 1 and "open already" in second.stderr
        by_lines = first.by_lines(ann["code"])
        by_lines.type("new Sam", "say see you")
        by_lines.until("You say: see you")

    with Opened("--web") as again:
        assert again.opening == first.opening
        screen = again.on_screen(sam["code"])
        screen.until("1 unread")
        club("remove", "Sam")
        screen.until("removed you from the club")
        again.server.process.send_signal(signal.SIGTERM)
        status, said = again.server.finish()
        assert status == 0 and said.count("\n") == 1


def test_by_link_and_by_finger_a_member_deals_and_is_told_of_the_result():
    with Opened("--port", "0", "--web", "--web-port", "0") as opened, chromium() as browser:
        link = club("invite", "Ann", "--json")["link"]
        sam = opened.by_lines(club("invite", "Sam", "--json")["code"])
        with Tab(browser, link) as tab:
            tab.look("Sam is here.")
            tab.tap("New game")
            tab.look("Who sits down")
            tab.tap("Deal  ")
            tab.look("Menu")
            sam.type("resume", "resign", "yes")
            tab.look("Your games")
            tab.tap("Your games")
            tab.look("Standings")
            tab.tap("Standings")
            tab.until("1  ● Ann")
