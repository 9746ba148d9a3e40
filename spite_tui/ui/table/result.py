"""The end of a game or an exercise: what happened, the score sheet, the deal code and what to do next."""

from collections.abc import Sequence

from rich.cells import set_cell_size
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from spite_tui.play.match import Match
from spite_tui.play.updates import Update
from spite_tui.ui import intent
from spite_tui.ui.dialogs import Choose, Item, Menu, text
from spite_tui.ui.table.finale import Verdict
from spite_tui.words.commands import Keys
from spite_tui.words.names import printable, short_name, shortened
from spite_tui.words.news import headline, story

_GAMES_SHOWN = 8


class ResultDialog(Choose[str]):
    BOUNDARY = intent.SURPRISE
    FOOTER = "Esc look at the table"

    def __init__(
        self, update: Update, more: Sequence[Item[str]], keys: Keys, *, plain: bool
    ) -> None:
        self._update, self._plain = update, plain
        if update.brief:
            super().__init__(update.brief.title, update.brief.instruction.format_map(keys.of), more)
            return
        assert update.view.outcome
        match = update.match
        onward = (
            "Rematch" if match is None else "Next game" if match.winner is None else "New match"
        )
        items = [
            Item("next", "n", onward, "a new deal"),
            Item("review", "v", "Review", "mistakes and luck, with the reasons"),
            Item("replay", "r", "Replay", "move by move, every hand open"),
        ]
        title = headline(update.view.outcome, update.voice)
        super().__init__(title, story(update.view, update.log, update.voice), [*items, *more])
        verdict = Verdict.of(update)
        self.add_class(
            {Verdict.LOST: "lost", Verdict.MATCH_LOST: "lost", Verdict.DRAWN: "drawn"}.get(
                verdict, "won"
            )
        )

    def body(self) -> ComposeResult:
        update = self._update
        if update.view.outcome and not update.brief:
            # A big headline gives way to a long score sheet in a small window.
            cramped = update.match is not None and self.app.size.height < 24 + len(
                update.setup.seats
            )
            yield text(
                "\n".join(Verdict.of(update).rows(0, plain=self._plain or cramped)), "headline"
            )
            yield text(self._said, "told")
            yield text(
                shortened(f"Deal code: {printable(update.deal_code or '')}", 120), "told aside said"
            )
        else:
            yield text(f"\n{self._said}", "said")
        if update.match:
            yield Static(self._score_sheet(update.match), classes="said")
        yield Menu(self._items)

    def _score_sheet(self, match: Match) -> Content:
        """One column a game, as on a paper score pad. A long match folds its first games into the total."""
        voice, shown = self._update.voice, list(enumerate(match.results, 1))[-_GAMES_SHOWN:]
        title = f"Match to {match.target}"
        if match.winner is not None:
            winner = voice._replace(names=tuple(short_name(name, 8) for name in voice.names))
            title = f"{winner.does(match.winner, 'win')} the match"
        numbers = "".join(f"{number:>4}" for number, _ in shown)
        lines = [
            Content.assemble(
                (set_cell_size(title, 23), "bold $gold"), (f"{numbers}  Total", "$soft")
            )
        ]
        for seat, name in enumerate(voice.names):
            points = "".join(
                f"{game.points if game.winner == seat else '-':>4}" for _, game in shown
            )
            lines.append(
                Content.assemble(
                    set_cell_size(short_name(name, 22), 23),
                    points,
                    (f"{match.points[seat]:>7}", "bold"),
                )
            )
        return Content("\n").join(lines)
