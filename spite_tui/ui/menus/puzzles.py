"""The sets of puzzles, with how far each has come."""

from spite_tui.coach.puzzles.book import Book
from spite_tui.coach.puzzles.puzzle import GRADES, MINE
from spite_tui.ui.dialogs.choices import Choose
from spite_tui.ui.dialogs.menu import Item
from spite_tui.ui.input.intent import PAGE

ANY = "any"
_ABOUT = (
    "Reach your payoff card, or leave their face-up cards no way to theirs. Every right answer "
    "counts. A puzzle that you miss comes back, and so do clear mistakes from your games."
)


class PuzzlesDialog(Choose[str]):
    """Its result is the name of a set, or ANY."""

    BOUNDARY = PAGE

    def __init__(self, book: Book) -> None:
        super().__init__("Puzzles", _ABOUT, _items(book))

    def show(self, book: Book) -> None:
        self.menu.replace_items(_items(book))


def _items(book: Book) -> list[Item[str]]:
    coming = book.next(None)
    items = [Item(ANY, "p", "Next puzzle", coming.title.lower() if coming else "")]
    if book.entries(MINE):
        items.append(Item(MINE, "y", "Your own mistakes", book.score(MINE)))
    for grade in GRADES:
        items.append(Item(grade, grade[0], grade.capitalize(), book.score(grade)))
    return items
