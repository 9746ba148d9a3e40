"""Screens as SVG, still or moving.

Blocks are drawn as rectangles, since a browser's fonts leave gaps between them.
"""

from collections import defaultdict
from html import escape
from itertools import accumulate, groupby

from rich.cells import cell_len

# A cell, in pixels.
WIDTH = 9
HEIGHT = 18
# A moving picture is cut into pieces of this many cells.
_PIECE = 20
# Each as left, top, width and height, in eighths of a cell.
_QUARTERS = {
    (0, 0, 4, 4): "▘▚▛▜▙",
    (4, 0, 4, 4): "▝▞▛▜▟",
    (0, 4, 4, 4): "▖▞▛▙▟",
    (4, 4, 4, 4): "▗▚▜▙▟",
}
_BLOCKS = {
    **{
        block: [quarter for quarter, blocks in _QUARTERS.items() if block in blocks]
        for block in "▘▝▖▗▚▞▛▜▙▟"
    },
    "█": [(0, 0, 8, 8)],
    "▀": [(0, 0, 8, 4)],
    "▔": [(0, 0, 8, 1)],
    "▐": [(4, 0, 4, 8)],
    "▕": [(7, 0, 1, 8)],
    "─": [(0, 3.6, 8, 0.8)],
    "━": [(0, 3.25, 8, 1.5)],
    "│": [(3.2, 0, 1.6, 8)],
    "╭": [(3.2, 3.6, 4.8, 0.8), (3.2, 4, 1.6, 4)],
    "╮": [(0, 3.6, 4.8, 0.8), (3.2, 4, 1.6, 4)],
    "╰": [(3.2, 3.6, 4.8, 0.8), (3.2, 0, 1.6, 4)],
    "╯": [(0, 3.6, 4.8, 0.8), (3.2, 0, 1.6, 4)],
    **{block: [(0, 8 - size, 8, size)] for size, block in enumerate("▁▂▃▄▅▆▇", 1)},
    **{block: [(0, 0, size, 8)] for size, block in enumerate("▏▎▍▌▋▊▉", 1)},
}


def _rectangle(x, y, eighths):
    """The path of a rectangle that starts in the cell at `x`, `y`."""
    left, top, width, height = (part / 8 for part in eighths)
    corner = f"M{(x + left) * WIDTH:g} {(y + top) * HEIGHT:g}"
    return f"{corner}h{width * WIDTH:g}v{height * HEIGHT:g}h{-width * WIDTH:g}z"


def _blocks(x, y, character, count):
    """The path of a run of one block. What fills a cell's width is one rectangle for the run."""
    path = ""
    for left, top, width, height in _BLOCKS[character]:
        if width == 8:
            path += _rectangle(x, y, (left, top, width * count, height))
        else:
            for at in range(count):
                path += _rectangle(x + at, y, (left, top, width, height))
    return path


def _text(y, letters, ink, *, bold):
    """`letters` gives each column its character."""
    columns = " ".join(str(x * WIDTH) for x in letters)
    weight = ' font-weight="bold"' if bold else ""
    said = escape("".join(letters.values()))
    return f'<text x="{columns}" y="{y * HEIGHT + 14}" fill="{ink}"{weight}>{said}</text>'


def _colours(style):
    """The ink and the ground."""
    ink = (style.color or style.bgcolor).get_truecolor().hex
    ground = style.bgcolor.get_truecolor().hex
    if style.reverse:
        return ground, ink
    return ink, ground


def _piece(x, y, strip):
    grounds = defaultdict(str)
    blocks = defaultdict(str)
    texts = []
    for text, style, _ in strip.simplify():
        ink, ground = _colours(style)
        grounds[ground] += _rectangle(x, y, (0, 0, 8 * cell_len(text), 8))
        letters = {}
        for character, run in groupby(text):
            count = len(list(run))
            if character in _BLOCKS:
                blocks[ink] += _blocks(x, y, character, count)
            elif character != " ":
                letters |= {x + at * cell_len(character): character for at in range(count)}
            x += count * cell_len(character)
        if letters:
            texts.append(_text(y, letters, ink, bold=style.bold))
    shapes = (*grounds.items(), *blocks.items())
    paths = [f'<path fill="{colour}" d="{path}"/>' for colour, path in shapes]
    return "".join(paths + texts)


def _animated(piece, shown_in, starts, total):
    """A piece that is visible only in the frames whose numbers are `shown_in`."""
    times = []
    values = []
    for shown, numbers in groupby(range(len(starts)), shown_in.__contains__):
        times.append(f"{starts[next(numbers)] / total:.4f}")
        values.append("visible" if shown else "hidden")
    if len(values) == 1:
        return piece
    animation = (
        f'<animate attributeName="visibility" calcMode="discrete" dur="{total:g}s" '
        f'repeatCount="indefinite" keyTimes="{";".join(times)}" values="{";".join(values)}"/>'
    )
    return f'<g visibility="{values[0]}">{animation}{piece}</g>'


def svg(frames):
    """The picture of `frames`, which pair each screen's strips with its seconds.

    Each piece is drawn once, however many frames show it.
    """
    first, _ = frames[0]
    columns = first[0].cell_length
    step = _PIECE if len(frames) > 1 else columns
    shown_in = defaultdict(set)
    for number, (strips, _) in enumerate(frames):
        for y, strip in enumerate(strips):
            for x in range(0, columns, step):
                shown_in[_piece(x, y, strip.crop(x, x + step))].add(number)
    *starts, total = accumulate((seconds for _, seconds in frames), initial=0)
    pieces = [_animated(piece, numbers, starts, total) for piece, numbers in shown_in.items()]
    width = columns * WIDTH
    height = len(first) * HEIGHT
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width}" height="{height}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15" '
        'shape-rendering="crispEdges">'
    )
    return "\n".join((head, *pieces, "</svg>\n"))
