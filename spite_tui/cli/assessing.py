"""Bringing the rating up to date for a command, which waits for that."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spite_tui.profile.rating import Rating


def assess(rating: "Rating", *, plain: bool = False) -> None:
    rating.take_stock()
    if not rating.waiting:
        return
    # Rich's bar is slow to import, and mostly every game is rated already.
    from spite_tui.cli.progress import progress

    with progress("Rating your games", rating.waiting, plain=plain) as advance_to:
        rating.assess_here(lambda done: advance_to(done, ""))
