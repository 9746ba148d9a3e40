"""Screens as SVG, still or moving. Blocks are drawn as rectangles, since a browser's fonts leave gaps between them."""

from collections import defaultdict
from html import escape
from itertools import accumulate, groupby

from rich.cells import cell_len

WIDTH, HEIGHT = 9, 18
_PIECE = 20
# Each as left, top, width and height, in eighths of a cell.
_BLOCKS = {
    "█": [(0, 0, 8, 8)],
    "▀": [(0, 0, 8, 4)],
    "▔": [(0, 0, 8, 1)],
    "▐": [(4, 0, 4, 8)],
    "▕": [(7, 0, 1, 8)],
    "▚": [(0, 0, 4, 4), (4, 4, 4, 4)],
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


def _box(x, y, left, top, width, height):
    across, down = WIDTH / 8, HEIGHT / 8
    corner = f"M{x * WIDTH + left * across:g} {y * HEIGHT + top * down:g}"
    return f"{corner}h{width * across:g}v{height * down:g}h{-width * across:g}z"


def _piece(x, y, strip):
    grounds, blocks, texts = defaultdict(str), defaultdict(str), []
    for text, style, _ in strip.simplify():
        ink, ground = (
            colour.get_truecolor().hex for colour in (style.color or style.bgcolor, style.bgcolor)
        )
        ink, ground = (ground, ink) if style.reverse else (ink, ground)
        grounds[ground] += _box(x, y, 0, 0, 8 * cell_len(text), 8)
        letters = []
        for character, run in groupby(text):
            count = len(list(run))
            for left, top, width, height in _BLOCKS.get(character, ()):
                places = (
                    [(x, width * count)] if width == 8 else [(x + at, width) for at in range(count)]
                )
                blocks[ink] += "".join(_box(at, y, left, top, wide, height) for at, wide in places)
            if character not in _BLOCKS and character != " ":
                letters += [(x + at * cell_len(character), character) for at in range(count)]
            x += count * cell_len(character)
        if letters:
            columns, said = (
                " ".join(str(at * WIDTH) for at, _ in letters),
                "".join(letter for _, letter in letters),
            )
            weight = ' font-weight="bold"' * bool(style.bold)
            texts.append(
                f'<text x="{columns}" y="{y * HEIGHT + 14}" fill="{ink}"{weight}>{escape(said)}</text>'
            )
    paths = (
        f'<path fill="{colour}" d="{path}"/>'
        for colour, path in (*grounds.items(), *blocks.items())
    )
    return "".join((*paths, *texts))


def svg(frames):
    """`frames` pairs each screen's strips with its seconds. Each piece is drawn once, however many frames show it."""
    *starts, total = accumulate((seconds for _, seconds in frames), initial=0)
    shown_in, step = defaultdict(set), _PIECE if frames[1:] else frames[0][0][0].cell_length
    for number, (strips, _) in enumerate(frames):
        for y, strip in enumerate(strips):
            for x in range(0, strip.cell_length, step):
                shown_in[_piece(x, y, strip.crop(x, x + step))].add(number)
    pieces = []
    for piece, numbers in shown_in.items():
        runs = [
            (next(run), shown) for shown, run in groupby(range(len(frames)), numbers.__contains__)
        ]
        times = ";".join(f"{starts[first] / total:.4f}" for first, _ in runs)
        values = ["visible" if shown else "hidden" for _, shown in runs]
        animation = (
            f'<animate attributeName="visibility" calcMode="discrete" dur="{total:g}s" repeatCount="indefinite" '
            f'keyTimes="{times}" values="{";".join(values)}"/>'
        )
        pieces.append(
            f'<g visibility="{values[0]}">{animation}{piece}</g>' if len(runs) > 1 else piece
        )
    strips = frames[0][0]
    width, height = strips[0].cell_length * WIDTH, len(strips) * HEIGHT
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15" shape-rendering="crispEdges">'
    )
    return "\n".join((head, *pieces, "</svg>\n"))
