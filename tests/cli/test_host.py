"""What `host`, `resume` and `guests` make of their options. Only 127.0.0.1 is ever bound."""

import io
import json
import socket
import subprocess
import sys

import pytest

from spite_tui.cli import main
from spite_tui.cli.hosting import HostingOptions
from spite_tui.play.record import Record
from spite_tui.server import requests
from spite_tui.server.invitations import Invitations
from spite_tui.server.private_files import private_file, private_folder, write_private
from tests.support.playouts import stored
from tests.support.tables import seated

CODE = "12345-12345-12345-12345-12345"
HERE = "--bind", "127.0.0.1"


@pytest.fixture
def opened(monkeypatch):
    records = []
    monkeypatch.setattr(HostingOptions, "open", lambda _how, _games, record: records.append(record))
    return records


@pytest.fixture
def kept(games):
    stored(games, Record(seated("Ann", "@Sam"), series_id="sitting"))
    kept = Invitations(codes={}, port=22222).for_seats([1])
    kept.save("sitting")
    return kept


@pytest.mark.parametrize(
    ("options", "who"),
    [
        ("", "Host @Guest"),
        ("--name Ann --guest Sam --guest you --bot expert", "Ann @Sam @Guest expert"),
        ("--headless", "@Guest @Guest"),
        ("--headless --bot casual", "@Guest casual"),
    ],
)
def test_guests_bots_and_the_host_fill_the_seats(spite, opened, options, who):
    spite("host", *HERE, *options.split())
    assert (opened[0].setup.seats, opened[0].setup.hints_allowed) == (
        seated(*who.split()).seats,
        False,
    )


def test_hints_and_a_chosen_deal_are_kept(spite, opened, games):
    for options in ([], ["--hints", "--deal", "0123-4567-89ab-cdef"], ["--daily"]):
        spite("host", *HERE, *options)
    saved = [games.load(stored(games, record).id) for record in opened]
    assert [(game.setup.hints_allowed, game.deal_chosen) for game in saved] == [
        (0, 0),
        (1, 1),
        (0, 1),
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--json", "needs --headless"),
        ("--headless --plain", "not both"),
        ("--headless --name Ann", "takes no seat"),
        ("--name Ann --name Sam", "one --name"),
        ("--headless --guest Ann", "two to four"),
        ("--guest A --guest B --guest C --guest D", "two to four"),
        ("--bind somewhere", "'somewhere' does not appear"),
        ("--port 65536", "--port"),
        ("--web-port 8000", "need --web"),
        ("--web --public-url http://cards.example", "must start with https://"),
        ("--web --public-url https://", "must name a host"),
        ("--web --public-url https://cards.example:many", "--public-url"),
        ("--web --public-url https://cards.example/?a=1", "no ?"),
    ],
)
def test_a_bad_option_is_named(spite, opened, options, cause):
    assert cause in spite("host", *HERE, *options.split(), status=2)
    assert opened == []


def test_a_table_that_cannot_open_deals_no_game(spite, games):
    assert "needs a terminal" in spite("host", *HERE, status=1)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in spite(
            "host", *HERE, "--headless", "--port", taken.getsockname()[1], status=1
        )
    write_private(private_file("host-key"), b"torn")
    assert "host-key is damaged" in spite("host", *HERE, "--headless", status=1)
    assert games.summaries() == []


@pytest.mark.parametrize(("typed", "listens"), [("\n", False), ("y\n", True)])
@pytest.mark.usefixtures("kept")
def test_a_bare_resume_asks_before_it_listens(opened, monkeypatch, typed, listens):
    monkeypatch.setattr(sys, "argv", ["spite", "resume"])
    for name, text in (("stdin", typed), ("stderr", "")):
        monkeypatch.setattr(
            sys, name, type("Terminal", (io.StringIO,), {"isatty": lambda _: True})(text)
        )
    with pytest.raises(SystemExit):
        main()
    assert "can be reached by" in sys.stderr.getvalue()
    assert bool(opened) == listens


def test_resume_hosts_only_a_hosted_game_and_seats_only_its_host(spite, games, opened):
    stored(games, Record(seated("Ann", "casual")))
    stored(games, Record(seated("@Ann", "@Sam")))
    assert "has no guests" in spite("resume", 1, "--headless", status=2)
    assert "no seat for you" in spite("resume", 2, "--plain", status=1)
    assert "has no invitations" in spite("guests", 1, status=1)
    assert opened == []


def test_invitations_can_be_shown_and_replaced_while_the_table_is_closed(spite, kept, monkeypatch):
    assert spite("guests", 1) == f"Sam: ssh -C -p 22222 {kept.codes[1]}@127.0.0.1\n"
    line = spite("guests", 1, "--replace", "sam")
    assert kept.codes[1] not in line and spite("guests", 1) == line
    assert "No guest is called Ann" in spite("guests", 1, "--replace", "Ann", status=1)
    monkeypatch.setattr(requests, "_PATIENCE", 0)
    assert "not open" in spite("guests", 1, "--resign", "Sam", status=1)
    assert [file.name for file in private_folder().iterdir()] == ["sitting.json"]


def invitations_file(codes=None, **changes):
    return json.dumps({"codes": codes or {"1": CODE}, "port": 1, "bind": []} | changes)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        invitations_file({"1": ""}),
        invitations_file({"0": CODE}),
        invitations_file({"1": CODE, "3": CODE[::-1]}),
        invitations_file({"1": CODE, "-1": CODE[::-1]}),
        invitations_file({"1": CODE, "0": CODE}),
        invitations_file(port=65536),
        invitations_file(bind=["127.0.0,1"]),
    ],
)
@pytest.mark.usefixtures("kept")
def test_damaged_invitations_let_nobody_in(spite, text):
    private_file("sitting.json").write_text(invitations_file())
    assert CODE in spite("guests", 1)
    private_file("sitting.json").write_text(text)
    assert "sitting.json is damaged" in spite("guests", 1, status=1)
    assert "sitting.json is damaged" in spite("resume", 1, "--headless", *HERE, status=1)


@pytest.mark.parametrize("address", ["0.0.0.0", "::", "203.0.113.9"])
def test_plain_http_is_never_served_on_a_public_or_wildcard_address(spite, monkeypatch, address):
    monkeypatch.setattr(socket, "create_server", None)
    said = spite("host", "--headless", "--web", "--bind", address, status=1)
    assert "not encrypted" in said and "--public-url" in said


def test_only_hosting_loads_asyncssh_and_only_links_load_what_they_need():
    def loaded_by(modules):
        code = f"import sys, {modules}; print(*sys.modules)"
        return set(subprocess.check_output([sys.executable, "-c", code], text=True).split())

    assert "asyncssh" not in loaded_by("spite_tui.cli.resume, spite_tui.ui.local_app")
    by_ssh = loaded_by("spite_tui.ui.menus.invitations, spite_tui.ui.guest.app")
    assert "asyncssh" in by_ssh and not by_ssh & {"aiohttp", "segno", "textual_serve"}
