"""The history of games, and the statistics drawn from it."""

from functools import partial

from spite_tui.play.record import Record
from spite_tui.storage.statistics import KINDS, LEGEND, NO_GAMES, statistics
from spite_tui.storage.summary import Summary
from spite_tui.ui.canvas import Span
from spite_tui.ui.screens.result import afterwards
from spite_tui.ui.screens.sheets import BLANK, SheetPage, heading, paragraph
from spite_tui.ui.widgets.sheet import Item, Row
from spite_tui.words.names import printable, shortened
from spite_tui.words.rulebook import house_rules

_DETAILS = 60  # cells beside a bar


class HistoryScreen(SheetPage):
    DEFAULT_CLASSES = ""
    HEADING = "History"
    WIDTH = 110

    def __init__(self) -> None:
        super().__init__()
        self._games = self.spite.games.summaries()

    def rows(self, width: int) -> list[Row]:
        digits = len(str(max((game.id for game in self._games), default=0)))
        items: list[Row] = [
            Item(
                f"{game.id:>{digits}}  {game.when if width > 90 else game.when[5:10]}  {game.setup.title}",
                game.standing,
                partial(self._open, game),
                remark=game.remarks,
            )
            for game in self._games
        ]
        return items or paragraph("No games yet.", width)

    def _open(self, game: Summary) -> None:
        record = self.spite.games.load(game.id)
        if game.outcome is None:
            self.spite.play(record)
        else:
            self.app.push_screen(_FinishedGame(game, record))


class _FinishedGame(SheetPage):
    DEFAULT_CLASSES = ""
    WIDTH = 70

    def __init__(self, game: Summary, record: Record) -> None:
        super().__init__()
        self.heading, self._game, self._record = f"Game {game.id}: {game.setup.title}", game, record

    def rows(self, width: int) -> list[Row]:
        game, record = self._game, self._record
        deal_code = shortened(f"Deal code: {printable(record.deal_code)}", 2 * width)
        facts = [", ".join(filter(None, (game.when, game.remarks))), deal_code, *house_rules(game.setup.rules)]
        rows = paragraph(game.standing, width, "bold text")
        rows += [*(row for fact in facts for row in paragraph(fact, width, "soft")), BLANK, *afterwards(self, record)]
        if game.match:
            rows.append(Item("Score sheet", "and the next game", partial(self.spite.play, record)))
        return rows


class StatisticsScreen(SheetPage):
    DEFAULT_CLASSES = ""
    HEADING = "Statistics"
    WIDTH = 90

    def __init__(self) -> None:
        super().__init__()
        self._tallies = statistics(self.spite.games.summaries())

    def rows(self, width: int) -> list[Row]:
        rows: list[Row] = []
        for kind, tallies in self._tallies.items():
            rows += [BLANK, heading(KINDS[kind])] if tallies else []
            for tally in tallies:
                title = Span(shortened(tally.title, width - len(tally.score) - 2), "bold text")
                bar = map(Span, tally.bar(width - _DETAILS), ("good", "soft", "alarm"))
                rows += [(title, Span(f"  {tally.score}")), (*bar, Span(f"  {tally.details}", "soft"))]
        return [(Span(LEGEND, "soft"),), *rows] if rows else paragraph(NO_GAMES, width)
