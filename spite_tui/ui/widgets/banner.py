"""The game's name, spelled in cards above the menu."""

from textual.geometry import Region

from spite_tui.ui.canvas import Canvas
from spite_tui.ui.widgets.faces import ROUND
from spite_tui.ui.widgets.painted import Painted
from spite_tui.words.cards import PIPS

HEIGHT = 6
_CARD_WIDTH = 5


class Banner(Painted[str]):
    def paint(self, canvas: Canvas, shown: str) -> None:
        letters = "SPITE&MALICE"
        left = (canvas.width - len(letters) * (_CARD_WIDTH + 1) + 1) // 2
        for at, letter in enumerate(letters):
            x, y = left + at * (_CARD_WIDTH + 1), at % 2
            if letter == "&":
                canvas.frame(Region(x, y, _CARD_WIDTH, 4), ROUND, "weave on back", "▒")
                canvas.write(x + 1, y + 1, " & ", "bold card on back")
                continue
            ink = f"bold {'red' if at % 2 else 'black'} on card"
            canvas.frame(Region(x, y, _CARD_WIDTH, 4), ROUND, "edge on card")
            canvas.write(x + 2, y + 1, letter, ink)
            canvas.write(x + 2, y + 2, PIPS["shcd"[at % 4]], ink)
        canvas.centre(HEIGHT - 1, shown, "soft")
