"""What the web port serves and refuses, with no browser. The limits are the ones that ssh has."""

import asyncio
import http.client
import socket
import time
from contextlib import asynccontextmanager, closing
from functools import partial
from ipaddress import ip_address

import aiohttp
import pytest

from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.server import listener
from spite_tui.server.addresses import LOOPBACK
from spite_tui.server.hosted_table import HostedTable
from spite_tui.server.options import ListenOptions, public_url_from
from spite_tui.server.sockets import listening_sockets
from tests.support.hosts import hosting, wait_until
from tests.support.tables import seated
from tests.support.terminal import PATIENCE

PROXY = "https://cards.example/spite/"


def web_port(host):
    return host.hosted.listener.directions.web_port


def get(host, path, method="GET", **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", web_port(host))) as connection:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        response.body = response.read()
        return response


@asynccontextmanager
async def connected(host, code=None, *, window=None, **options):
    async with (
        asyncio.timeout(PATIENCE),
        aiohttp.ClientSession() as session,
        session.ws_connect(f"http://127.0.0.1:{web_port(host)}/socket", **options) as websocket,
    ):
        if code is not None:
            hello = {"type": "hello", "code": host.codes.get(code, code), "window": window}
            await websocket.send_json(hello)
        yield websocket


async def heard(websocket, text):
    output = b""
    while text.encode() not in output:
        message = await websocket.receive()
        assert not websocket.closed, output
        if isinstance(message.data, bytes):
            output += message.data


async def goodbye(websocket):
    async for message in websocket:
        if isinstance(message.data, str) and message.json()["type"] == "goodbye":
            return message.json()["reason"]
    return None


def test_only_the_pages_own_files_are_served_and_a_preview_takes_no_seat():
    with hosting("", web=True) as host:
        page = get(host, "/")
        assert page.status == 200 and b"Ann" not in page.body
        assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
        assert page.headers["Referrer-Policy"] == "no-referrer"
        assert get(host, "/", **{"If-None-Match": page.headers["ETag"]}).status == 304
        outside = "/../files.py", "/%2e%2e/server.py", "/page/", "/fonts/", "//etc/passwd", "/x.js"
        assert {get(host, path).status for path in outside} == {404}
        assert get(host, "/", "POST").status == 405
        assert get(host, f"/socket?code={host.codes[0]}").status == 400
        assert host.hosted.absent == [0, 1]


@pytest.mark.parametrize(
    ("origin", "host_header", "is_let_in"),
    [
        ("http://127.0.0.1:{port}", "127.0.0.1:{port}", True),
        ("http://localhost:8000", "localhost:8000", True),
        ("https://cards.example", "127.0.0.1:{port}", True),
        ("http://cards.example", "cards.example", False),
        ("https://cards.example.org", "cards.example", False),
        ("http://127.0.0.1:1", "127.0.0.1:{port}", False),
        ("http://rebound.example:{port}", "rebound.example:{port}", False),
        ("null", "127.0.0.1:{port}", False),
    ],
)
def test_only_the_pages_own_origin_opens_the_socket(origin, host_header, is_let_in):
    with hosting("", web=True, public_url=PROXY) as host:
        port = web_port(host)
        headers = {"Origin": origin.format(port=port), "Host": host_header.format(port=port)}
        assert (get(host, "/socket", **headers).status != 403) == is_let_in


async def test_a_wrong_code_is_refused_slowly_with_one_try_and_nothing_is_logged(caplog):
    caplog.set_level("DEBUG", "aiohttp.access")
    with hosting("", web=True, wrong_code_seconds=0.3) as host:
        began = time.monotonic()
        async with connected(host, "00000") as websocket:
            await websocket.send_json({"type": "hello", "code": host.codes[0]})
            assert "not an invitation" in await goodbye(websocket)
        assert time.monotonic() - began > 0.3 and host.hosted.absent == [0, 1]
        with socket.create_connection(("127.0.0.1", web_port(host))) as garbled:
            garbled.sendall(b"\x16\x03\x01 not http\r\n\r\n")
            assert b" 400 " in garbled.recv(100)
    assert caplog.text == ""


async def test_a_connection_that_takes_no_seat_is_ended_and_a_crowd_locks_nobody_out():
    with (
        hosting("", web=True, login_seconds=0.3) as host,
        socket.create_connection(("127.0.0.1", web_port(host)), PATIENCE) as silent,
    ):
        assert silent.recv(1) == b""
    with hosting("", web=True, waiting_connections=2) as host:
        async with connected(host) as websocket:
            # Its time runs out now, and not while a busy machine is still opening the socket.
            host.do(host.callers[0]._deadline._run)
            assert "Logging in took more" in await goodbye(websocket)
        async with connected(host) as oldest, connected(host), connected(host, 0) as ann:
            assert "More than 2 connections" in await goodbye(oldest)
            await heard(ann, "Your turn.")


@pytest.mark.parametrize(
    ("window", "sent", "reason"),
    [
        ([501, 24], b"x", "501x24 is larger than 500x200"),
        ([80, 24], '{"type": "resize", "columns": 80, "rows": 201}', "80x201 is larger"),
        ([80, 24], b"\x1b[C" * 3000, "more than 1000 keys"),
        (None, b"x" * 100_000, "more than 64 KB"),
        (None, b"say " + b"b" * 121 + b"\n", "120 characters at most"),
        (None, '{"type": "shell"}', "cannot read"),
        ([-1, 24], b"x", "cannot read"),
        ([80, 24], '{"type": "resize", "columns": -80, "rows": 24}', "cannot read"),
    ],
    ids=range(8),
)
async def test_passing_a_limit_ends_that_connection_with_the_reason(window, sent, reason):
    with hosting("", web=True) as host:
        async with connected(host, 0, window=window) as ann:
            await (ann.send_bytes if isinstance(sent, bytes) else ann.send_str)(sent)
            assert reason in await goodbye(ann)
        async with connected(host, 0) as ann:
            await heard(ann, "Your turn.")


async def test_a_guest_who_reads_nothing_holds_up_nobody_and_is_cut_off():
    with hosting("", web=True, unread_output=10_000) as host:
        async with connected(host, 0) as ann:
            await heard(ann, "Your turn.")
            sam = host.do(host.hosted.table.sit, 1)
            wait_until(lambda: host.do(sam.say, "𝄞" * 120) or 0 in host.hosted.absent)
            assert "output left unread" in await goodbye(ann)


async def test_a_connection_that_answers_nothing_loses_its_seat():
    with hosting("", web=True, silent_seconds=1) as host:
        async with connected(host, 0) as ann:
            await heard(ann, "Your turn.")
            wait_until(lambda: 0 in host.hosted.absent)


def test_behind_a_proxy_http_is_on_the_loopback_whatever_is_bound_and_the_links_last(
    games, monkeypatch
):
    asked = []

    def on_loopback(addresses, *arguments, **options):
        asked.append(list(addresses))
        return listening_sockets([LOOPBACK], *arguments, **options)

    def open_table(record, **options):
        hosted = HostedTable(record, partial(Table, store=games), ListenOptions(**options))
        hosted.listener.close()
        return hosted

    monkeypatch.setattr(listener, "listening_sockets", on_loopback)
    everywhere = (ip_address("0.0.0.0"),)
    url = public_url_from(" https://cards.example/spite ")
    first = open_table(Record(seated("Ann", "@Sam")), bind=everywhere, web=True, public_url=url)
    (sam,) = first.invitations()
    assert sam.link == f"{PROXY}#{sam.code}"
    assert open_table(games.load(1), bind=everywhere, web=True).invitations() == [sam]
    assert asked == [[*everywhere], [LOOPBACK]] * 2

    by_ssh = open_table(games.load(1), bind=everywhere)
    assert len(asked) == 5 and by_ssh.invitations()[0].link is None
    assert "opened to browsers" in by_ssh.warnings[0]
