"""What the table's message lines say, the most pressing first."""

from spite_tui.play.client import Update
from spite_tui.ui.table.prompts import Device, complaint, prompt, whole_stack
from spite_tui.ui.table.selection import Selection
from spite_tui.ui.table.stacks import Fold
from spite_tui.ui.table.widgets.bars import Remark
from spite_tui.words.commands import Keys


class Messages:
    def __init__(self) -> None:
        self.news = Remark("")  # for when there is nothing else to say
        self.remark: Remark | None = None  # on the last request
        self.chat: Remark | None = None
        self.hint = ""  # shown for as long as the selection has its moves
        self.peek: Fold | None = None  # the folded stack under the pointer
        self.ignored: str | None = None  # why the last press did not count

    def clear_passing(self) -> None:
        """Those that last only until the next input or move."""
        self.peek = None
        self.ignored = None

    def lines(
        self, update: Update, selection: Selection, keys: Keys, device: Device
    ) -> tuple[Remark, ...]:
        remarks = self._remarks(update, selection, keys, device)
        if self.ignored:
            remarks.insert(0, Remark(self.ignored, "alarm"))
        return tuple(remark for remark in remarks if remark)

    def _remarks(
        self, update: Update, selection: Selection, keys: Keys, device: Device
    ) -> list[Remark | None]:
        if self.peek:
            return [Remark(whole_stack(update.view, update.voice, *self.peek))]
        standing = self._standing(update, selection)
        if refused := update.may_move and complaint(selection, keys, device):
            return [Remark(refused, "bold alarm"), standing]
        asked = prompt(selection, keys, device)
        if asked and selection.question:
            return [Remark(asked, "bold gold"), standing or self.chat]
        if asked and not standing:
            return [Remark(asked), self.chat]
        if self.remark:
            return [self.remark, standing or self.chat]
        if standing:
            return [standing]
        return [self.chat, self.news]

    def _standing(self, update: Update, selection: Selection) -> Remark | None:
        """A hint or an exercise's instruction, which stays up while its card is being moved."""
        if selection.hint:
            return Remark(self.hint, "bold gold")
        if update.brief:
            return self.news
        return None
