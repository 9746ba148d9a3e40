"""The paragraphs beside the review's list."""

from textual.content import Content

from spite_tui.coach.review import report
from spite_tui.coach.review.findings import Mistake, Review
from spite_tui.play.seats import Setup
from spite_tui.ui.replay.mistake_list import Bookmark
from spite_tui.words.cards import counted

_LABEL_STYLES = {"Played": "bold $alarm", "Better": "bold $good", "Why": "bold $gold"}


def overview(review: Review, setup: Setup, bookmark: Bookmark, *, touch: bool) -> list[Content]:
    lines = []
    for seat in setup.order:
        name = (f"{setup.names[seat]}: ", "bold $gold")
        lines.append(Content.assemble(name, report.totals(review.players[seat])))
    lines.append(Content.styled(report.units(review), "$soft"))
    paragraphs = [Content("\n").join(lines)]
    if advice := report.advice(review, bookmark.seat):
        paragraphs.append(Content(advice))
    if review.players[bookmark.seat].mistakes:
        paragraphs.append(_how_to_go_on(review, bookmark, touch=touch))
    return paragraphs


def _how_to_go_on(review: Review, bookmark: Bookmark, *, touch: bool) -> Content:
    player = review.players[bookmark.seat]
    others = counted(len(player.mistakes) - len(player.key_mistakes), "other")
    said = "Go down the list for the answers, or press t to find them."
    further = f" Press a for {others}."
    if touch:
        said = "Tap a turn for its answer, or Try to find it."
        further = f" All lists {others}."
    if player.other_mistakes and not bookmark.shows_all:
        said += further
    return Content(said).highlight_regex(r"(?<=ress )[ta]\b", style="bold $gold")


def explanation(review: Review, mistake: Mistake) -> list[Content]:
    paragraphs = [Content.styled(report.headline(review, mistake), "bold")]
    for label, text in report.explanation(mistake):
        if style := _LABEL_STYLES.get(label):
            paragraphs.append(Content.assemble((f"{label}: ", style), text))
        else:
            paragraphs.append(Content.styled(f"{label}: {text}", "$soft"))
    return paragraphs
