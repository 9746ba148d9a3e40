"""The top of a member's first screen, and the standings."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date

from rich.cells import cell_len, set_cell_size
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from spite_tui.profile.daily_result import DailyResult
from spite_tui.storage.club.standings import Standing
from spite_tui.ui.dialogs.facts import Facts
from spite_tui.ui.dialogs.frame import text
from spite_tui.ui.dialogs.reference import Reference
from spite_tui.ui.menus.start import Heading
from spite_tui.words.names import LONGEST_NAME, short_name

_HOW_RANKED = (
    "A game between members counts unless it was dealt with hints or a chosen deal. "
    "A rating starts at 0, and rises with wins and with games played."
)


class ClubHeading(Heading):
    """Whose club it is, and who else is here."""

    DEFAULT_CSS = """
    ClubHeading { height: 3; padding: 0 1; text-align: center; text-overflow: ellipsis; }
    """

    def __init__(self, name: str) -> None:
        super().__init__()
        self._own_name = name

    def show(self, company: str) -> None:
        title = f"Spite & Malice: {self._own_name}'s games\n"
        self.update(Content.assemble((title, "bold $gold"), (company, "$soft")), layout=False)


class DailyResultsDialog(Reference):
    """The members' results side by side, in the deal of each of those days."""

    def __init__(self, by_day: Mapping[date, Sequence[tuple[str, DailyResult]]]) -> None:
        super().__init__("The club's daily deal", "r")
        self._by_day = by_day

    def body(self) -> ComposeResult:
        width = _widest_name(self)
        for day, results in self._by_day.items():
            yield text(str(day), "heading")
            facts = {
                f"{place}. {short_name(name, width)}": Content(f"{one.score} {one.terms}")
                for place, (name, one) in enumerate(results, 1)
            }
            if facts:
                yield Facts(facts, ink="bold $text", classes="said")
            else:
                yield text("Nobody has finished it.", "said")


class StandingsDialog(Reference):
    """Every member, and whether they are here."""

    def __init__(
        self, standings: Sequence[Standing], *, own_name: str, here: Collection[str]
    ) -> None:
        super().__init__("Standings", "g")
        self._standings = standings
        self._own_name = own_name
        self._here = here

    def body(self) -> ComposeResult:
        longest = max(cell_len(standing.name) for standing in self._standings)
        name_width = min(longest + 1, _widest_name(self))
        yield text(f"{'':{name_width + 5}}Rating   W   D   L", "heading")
        lines = [self._line(at + 1, one, name_width) for at, one in enumerate(self._standings)]
        yield Static(Content("\n").join(lines), classes="said")
        yield text(f"● is here. {_HOW_RANKED}", "aside")

    def _line(self, place: int, standing: Standing, name_width: int) -> Content:
        is_own = standing.name == self._own_name
        mark = "●" if is_own or standing.name in self._here else " "
        name = set_cell_size(short_name(standing.name, name_width), name_width)
        line = f"   {mark} {name}{'-':>6}"
        if standing.games:
            results = f"{standing.won:4}{standing.drawn:4}{standing.lost:4}"
            line = f"{place:<3}{mark} {name}{standing.rating:6.1f}{results}"
        return Content.styled(line, "bold") if is_own else Content(line)


def _widest_name(dialog: Reference) -> int:
    return 15 if dialog.has_class("narrow") else LONGEST_NAME
