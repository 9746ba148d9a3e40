"""Statistics and reviews in sentences, with nothing drawn."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from spite_tui.coach.analysis.loss import percent
from spite_tui.coach.review import report
from spite_tui.coach.review.findings import Mistake, Review
from spite_tui.coach.review.progress import NOT_RATED, Progress
from spite_tui.play.client import FinishedGame
from spite_tui.storage.statistics import KINDS, NO_GAMES, Tally


def tallies(by_kind: Mapping[str, Sequence[Tally]]) -> Iterator[str]:
    if not any(by_kind.values()):
        yield NO_GAMES
    for kind, rows in by_kind.items():
        if rows:
            yield f"{KINDS[kind]}:"
        for tally in rows:
            yield f"{tally.title}: {tally.score}."
            yield " ".join(f"{detail.capitalize()}." for detail in tally.details.split(" · "))
    if any(tally.names for rows in by_kind.values() for tally in rows):
        yield "Where there are names, the results are the first one's."


def rating(progress: Progress | None) -> list[str]:
    if progress is None:
        return [NOT_RATED]
    return [f"{label}: {said}." for label, said in progress.lines(drawn=False)]


class SpokenReview(NamedTuple):
    """What is told at first, and what is told if the player asks for more."""

    opening: list[str]
    rest: list[str]

    def with_offer(self, how: str) -> list[str]:
        """The opening. `how` says what brings the rest, such as "Type more"."""
        if not self.rest:
            return self.opening
        return [*self.opening, f"{how} for the other mistakes."]


def review(game: FinishedGame, found: Review) -> SpokenReview:
    """The whole game: its result, how the chances ran, and each player's mistakes."""
    setup = game.setup
    first = setup.order[0]
    opening = [report.title(game)]
    if chances := found.chances(first):
        whose = setup.names[first]
        opening.append(
            f"Chance of winning, judged from both sides. {whose}: {_course_of(chances)}."
        )
    for seat in setup.order:
        opening.append(f"{setup.names[seat]}: {report.totals(found.players[seat])}.")
    opening.append(report.units(found))
    rest: list[str] = []
    for seat in setup.order:
        player = found.players[seat]
        if player.mistakes:
            opening.append(f"{setup.names[seat]}: {report.key_title(player).lower()}.")
            opening += _key_mistakes(found, seat)
        if player.other_mistakes:
            rest.append(f"{setup.names[seat]}: the other mistakes.")
            rest += _other_mistakes(found, seat)
    return SpokenReview(opening, rest)


def own_review(found: Review, seat: int) -> SpokenReview:
    player = found.players[seat]
    opening = [f"Your review: {report.totals(player)}.", report.units(found)]
    if player.mistakes:
        opening.append(f"{report.key_title(player)}:")
        opening += _key_mistakes(found, seat)
    return SpokenReview(opening, list(_other_mistakes(found, seat)))


def _key_mistakes(found: Review, seat: int) -> Iterator[str]:
    for mistake in found.players[seat].key_mistakes:
        yield _told(found, mistake)
    if advice := report.advice(found, seat):
        yield advice


def _other_mistakes(found: Review, seat: int) -> Iterator[str]:
    for theme, mistakes in found.players[seat].other_mistakes.items():
        yield f"{report.heading(found, theme)}:"
        for mistake in mistakes:
            yield _told(found, mistake)


def _told(found: Review, mistake: Mistake) -> str:
    parts = [f"{label}: {text}" for label, text in report.explanation(mistake)]
    return " ".join([f"{report.headline(found, mistake)}.", *parts])


def _course_of(chances: Sequence[float]) -> str:
    """What the chart shows: the highest and the lowest point before the end."""
    before_end = chances[:-1] or chances
    if max(before_end) == min(before_end):
        return percent(before_end[0])
    points = [
        f"at {word} {percent(chance)} after turn {before_end.index(chance) + 1}"
        for word, chance in (("best", max(before_end)), ("worst", min(before_end)))
    ]
    return ", ".join(points)
