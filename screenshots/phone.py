"""The README's picture of a guest's phone, taken in Chromium. Run it with `make screenshots`."""

import os
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace
from PIL import Image, ImageDraw

from screenshots.regenerate import game_against, good_turn
from tests.support.browser import Tab, chromium
from tests.support.hosts import hosting
from tests.support.tables import seated

_BEZEL = 24


def table_on_a_phone():
    game, _ = good_turn(game_against("phone", "expert"))
    record = replace(game, setup=seated("@Sam", "@Ann", hints_allowed=False))
    with (
        hosting(record=record, web=True) as host,
        chromium() as browser,
        Tab(browser, host.links[0], device_scale_factor=2) as sam,
    ):
        ann = host.do(host.hosted.table.sit, 1)
        sam.until_seated("YOUR TURN")
        host.do(ann.say, "Your go, and no hard feelings")
        sam.look("no hard feelings")
        return Image.open(BytesIO(sam.page.screenshot()))


def framed(screen):
    phone = Image.new("RGBA", (screen.width + 2 * _BEZEL, screen.height + 4 * _BEZEL))
    outline = (0, 0, phone.width - 1, phone.height - 1)
    ImageDraw.Draw(phone).rounded_rectangle(outline, 3 * _BEZEL, fill="#30343a")
    phone.paste(screen, (_BEZEL, 2 * _BEZEL))
    return phone


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["SPITE_HOME"] = home
        framed(table_on_a_phone()).save(Path(__file__).with_name("phone.png"), optimize=True)
