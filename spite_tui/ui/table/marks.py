"""How a selection shows on the cards."""

from spite_tui.ui.drawing.faces import Mark
from spite_tui.ui.table.selection import Question, Selection, Spot


def selection_marks(selection: Selection, *, cursor: bool) -> dict[Spot, Mark]:
    """The mark of each spot that has one. Without `cursor`, the cursor is hidden."""
    if selection.lifted is None:
        if selection.hint and selection.question is None:
            return dict.fromkeys((selection.hint[0].target, selection.cursor), Mark.HINTED)
        if cursor:
            return {selection.cursor: Mark.CURSOR}
        return {}
    is_choosing = selection.question != Question.ARE_YOU_SURE
    marks: dict[Spot, Mark] = {}
    if is_choosing:
        marks.update(dict.fromkeys(selection.targets, Mark.TARGET))
    if selection.target:
        marks[selection.target] = Mark.AIMED
    if is_choosing and selection.hint:
        marks[selection.hint[0].target] = Mark.HINTED
    marks[selection.lifted] = Mark.LIFTED
    return marks
