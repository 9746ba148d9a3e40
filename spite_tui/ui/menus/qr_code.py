"""A QR code in half blocks: two rows of modules to a line, so that each module is square."""

from itertools import zip_longest

from textual.content import Content
from textual.geometry import Size

# The quiet zone that the standard asks for, and then the narrower ones that cameras still read.
_MARGINS = (4, 3, 2)
_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}
# In no theme's colours. A full block has its own colour behind it, for fonts that leave gaps.
_ON_WHITE = "#000000 on #ffffff"
_SOLID = "#000000 on #000000"


def qr_code(link: str, room: Size) -> list[Content]:
    """Its lines, or none if it cannot fit."""
    # It takes as long to import as the whole waiting screen, and ssh needs none of it.
    import segno

    code = segno.make_qr(link, error="L", boost_error=False)
    for margin in _MARGINS:
        rows = [list(row) for row in code.matrix_iter(border=margin)]
        if len(rows) <= min(room.width, 2 * room.height):
            pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
            return [_line(upper, lower) for upper, lower in pairs]
    return []


def _line(upper: list[int], lower: list[int]) -> Content:
    blocks = "".join(_BLOCKS[pair] for pair in zip(upper, lower, strict=True))
    return Content.styled(blocks, _ON_WHITE).highlight_regex("█+", style=_SOLID)
