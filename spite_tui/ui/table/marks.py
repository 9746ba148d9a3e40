"""How a selection shows on the cards."""

from spite_tui.ui.table.faces import Mark
from spite_tui.ui.table.selection import Question, Selection, Spot


def selection_marks(selection: Selection, *, cursor: bool) -> dict[Spot, Mark]:
    hinted: dict[Spot, Mark] = {move.target: Mark.HINTED for move in selection.hint[:1]}
    if selection.lifted is None:
        if hinted and selection.question is None:
            return hinted | {selection.cursor: Mark.HINTED}
        return {selection.cursor: Mark.CURSOR} if cursor else {}
    sure = selection.question == Question.ARE_YOU_SURE
    marks: dict[Spot, Mark] = {target: Mark.TARGET for target in selection.targets if not sure}
    aimed: dict[Spot, Mark] = {selection.target: Mark.AIMED} if selection.target else {}
    return marks | aimed | ({} if sure else hinted) | {selection.lifted: Mark.LIFTED}
