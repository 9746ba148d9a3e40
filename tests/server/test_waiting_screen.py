"""The host's waiting screen for guests who come by link."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
import zxingcpp
from PIL import Image

from screenshots.drawing import svg
from spite_tui.play.record import Record
from spite_tui.server.addresses import LOOPBACK
from spite_tui.server.hosted_table import HostedTable
from spite_tui.server.options import ListenOptions
from spite_tui.ui.drawing.palette import PALETTES
from tests.support.browser import chromium
from tests.support.hosts import Reachable
from tests.support.playouts import SHORT
from tests.support.sitting import sitting
from tests.support.tables import seated

LONG_URL = "https://games-of-the-family.tail1a2b3c.example/spite/"


async def host(sitter, *who, public_url=None):
    options = ListenOptions((LOOPBACK,), port=0, web=True, web_port=0, public_url=public_url)
    record = Record(seated(*who, rules=SHORT))
    hosted = HostedTable(record, sitter.app.profile.tables.open, options)
    sitter.app.start_flow(lambda: sitter.app.menus.games.host(hosted))
    await sitter.until("Waiting for your guests")
    await sitter.settle()
    return hosted.invitations()


async def pictures():
    """Each with the link that its code should hold."""
    found = []
    for depth in ("truecolor", "256", "standard"):
        async with sitting(depth=depth) as sitter:
            (sam,) = await host(sitter, "Ann", "@Sam")
            for theme in ("dark", "light", "high-contrast"):
                sitter.app.change_settings({"theme": theme})
                await sitter.settle()
                assert sam.link in sitter.text and "not encrypted" in sitter.words
                found.append((sitter.app.theme, sam.link, svg([(sitter.strips, 1)])))
    for size in ((80, 24), (44, 36)):
        async with sitting(size=size) as sitter:
            sam, *_ = await host(sitter, "Ann", "@Sam", "@Kim", "@Lee", public_url=LONG_URL)
            assert "not encrypted" not in sitter.words
            found.append(("dark", sam.link, svg([(sitter.strips, 1)])))
    return found


def test_the_qr_code_is_read_from_a_picture_of_the_screen_in_every_theme():
    with ThreadPoolExecutor() as thread, chromium() as browser:
        found = thread.submit(asyncio.run, pictures()).result()
        page = browser.new_page()
        for _, link, drawing in found:
            page.set_content(drawing)
            (code,) = zxingcpp.read_barcodes(Image.open(BytesIO(page.screenshot())))
            assert (code.text, code.ec_level) == (link, "L")
    assert {palette for palette, _, _ in found} == set(PALETTES)


@pytest.mark.parametrize(
    ("public_url", "settings"), [(LONG_URL + "long/" * 20, {}), (None, {"ascii_cards": True})]
)
async def test_where_a_code_cannot_be_drawn_there_is_only_the_link(public_url, settings):
    async with sitting(**settings) as sitter:
        (sam,) = await host(sitter, "Ann", "@Sam", public_url=public_url)
        assert "█" not in sitter.text and "scan" not in sitter.words
        assert sam.link in "".join(line.strip("│| ") for line in sitter.text.splitlines())


async def test_guests_are_shown_one_at_a_time_and_the_next_when_one_has_come():
    async with sitting() as sitter:
        sam, kim = await host(sitter, "Ann", "@Sam", "@Kim")
        assert sam.link in sitter.text and kim.code not in sitter.text
        assert "Go to the table" in sitter.text
        await sitter.press("n", "c")
        assert sitter.app.clipboard == kim.link and sam.code not in sitter.text
        await sitter.press("n", "s")
        assert sam.command in sitter.text and "password" in sitter.text
        await sitter.press("s")
        with Reachable() as table:
            table.port = sitter.hosted.listener.directions.port
            table.codes = {}
            table.by_lines(sam.code)
            await sitter.until(kim.link)


async def test_the_menu_hosts_by_link_and_its_guests_dialog_deals_the_next_game(games):
    async with sitting() as sitter:
        await sitter.pick("Play a friend elsewhere")
        await sitter.press("d", "l")
        (guest,) = sitter.hosted.invitations()
        await sitter.until(guest.link)
        sitter.hosted.table.resign_now(1)
        await sitter.until("Deal the next game now")
        await sitter.press("d", "y")
        await sitter.until("The next game is dealt.")
        assert len(games.summaries()) == 2
