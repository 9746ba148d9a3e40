"""The foot of both steps of New game: Deal, and the stock or why there can be no deal."""

from collections.abc import Callable

from rich.cells import cell_len
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from spite_tui.play.record import Record
from spite_tui.ui.menus.draft import Draft
from spite_tui.ui.menus.form import Link, Row

_LONGEST_TITLE = 26


def length_of_play(draft: Draft, target: int | None) -> str:
    return f"Match to {draft.scaled(target)}" if target else "One game"


class DealPanel(Vertical):
    """`deal` is given the game, once there is no objection to it."""

    def __init__(self, draft: Draft, deal: Callable[[Record], object]) -> None:
        self._draft = draft
        self._deal = deal
        self._row = Row("d", "", Link("Deal", self._try_to_deal), classes="deal")
        self._stock = Static(classes="stock")
        super().__init__(self._row, self._stock)

    def show(self) -> None:
        draft = self._draft
        if objection := draft.objection:
            self._row.remark("")
            self._stock.update(Content.styled(objection, "bold $alarm"))
        else:
            self._row.remark(self._terms())
            stock = f"The deal leaves {draft.rules.stock_size(draft.seats)} cards in the stock."
            self._stock.update(Content.styled(stock, "$soft"))

    def _terms(self) -> str:
        draft = self._draft
        table = draft.setup.title
        if cell_len(table) > _LONGEST_TITLE:
            table = f"{draft.seats} seats"
        terms = [table, length_of_play(draft, draft.choices.target).lower()]
        return ", ".join([*terms, *draft.remarks])

    def _try_to_deal(self) -> None:
        if not self._draft.objection:
            self._deal(self._draft.deal())
