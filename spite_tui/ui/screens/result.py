"""The end of a game: the result, the score sheet, the deal code and what to do next."""

from functools import partial

from rich.cells import set_cell_size

from spite_tui.play.game import Game
from spite_tui.play.record import Match, Record
from spite_tui.ui import gestures
from spite_tui.ui.canvas import Span, button
from spite_tui.ui.screens.sheets import BLANK, SheetPage, heading, paragraph
from spite_tui.ui.widgets.bars import Line
from spite_tui.ui.widgets.sheet import Item, Row
from spite_tui.words.names import printable, shortened
from spite_tui.words.news import headline, result

_GAMES_SHOWN = 8


def afterwards(page: SheetPage, record: Record) -> list[Row]:
    """What can be done with any finished game."""

    def replay(*, review: bool) -> None:
        from spite_tui.ui.screens.replay import ReplayScreen

        screen = ReplayScreen(record)
        page.app.push_screen(screen)
        if review:
            screen.open_review()

    return [
        Item("Review", "mistakes and luck, with the reasons", partial(replay, review=True)),
        Item("Replay", "move by move, both hands open", partial(replay, review=False)),
        Item("Same deal again", "as practice", partial(page.spite.play, record.again())),
        Item("From the other seat", "as practice", partial(page.spite.play, record.again(other_seat=True))),
    ]


class ResultScreen(SheetPage):
    WIDTH = 70

    def __init__(self, game: Game) -> None:
        super().__init__()
        outcome, self._record, self._match = game.view.outcome, game.record, game.match
        assert outcome
        self._outcome = outcome
        self.heading = f"Game over: {headline(outcome, game.record.setup.voice)}"
        self._guard = gestures.Guard()
        self._guard.rise()

    def rows(self, width: int) -> list[Row]:
        record, match = self._record, self._match
        rows = paragraph(result(self._outcome, record.setup.voice), width, "bold text")
        rows += paragraph(shortened(f"Deal code: {printable(record.deal_code)}", 2 * width), width, "soft")
        if match:
            rows += [BLANK, *self._score_sheet(match)]
        onward = "Rematch" if match is None else "Next game" if match.winner is None else "New match"
        rematch = Item(onward, "a new deal", lambda: self.spite.play(record.rematch(self._outcome)))
        return [*rows, BLANK, rematch, *afterwards(self, record), Item("Main menu", pick=self.spite.open_menu)]

    def _score_sheet(self, match: Match) -> list[Row]:
        voice = self._record.setup.voice
        games = list(enumerate(match.results, 1))
        # One column a game, as on a paper score pad; a long match folds its first games into the total.
        shown = games[-_GAMES_SHOWN:]
        title = f"Match to {match.target}" if match.winner is None else f"{voice.does(match.winner, 'win')} the match"
        numbers = "".join(f"{number:>4}" for number, _ in shown)
        rows: list[Row] = [heading(title), (Span(f"{'Game':<20}{numbers}   Total", "soft"),)]
        for seat, name in enumerate(voice.names):
            points = "".join(f"{game.points if game.winner == seat else '-':>4}" for _, game in shown)
            total = Span(f"{match.points[seat]:>8}", "bold text")
            rows.append((Span(set_cell_size(shortened(name, 19), 20)), Span(points), total))
        return rows

    def footer(self) -> Line:
        return tuple(button("Esc", "look at the table", "escape"))

    async def command(self, name: str) -> None:
        if name not in ("enter", "space") or self._guard.lets_through():
            await super().command(name)
