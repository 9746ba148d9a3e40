"""Statistics and reviews in sentences, with nothing drawn."""

from collections.abc import Iterator, Mapping, Sequence

from spite_tui.coach.review import report
from spite_tui.coach.review.findings import PlayerReview, Review
from spite_tui.coach.review.progress import NOT_RATED, Progress
from spite_tui.play.finished import FinishedGame
from spite_tui.storage.statistics import KINDS, NO_GAMES, Tally
from spite_tui.words.news import result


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


def review(game: FinishedGame, found: Review) -> Iterator[str]:
    """The whole game: its result, how the chances ran, and each player's mistakes."""
    setup = game.setup
    yield f"{setup.title}. {result(game.outcome, setup.voice(setup.solo))}"
    first = setup.order[0]
    if chances := found.chances(first):
        yield f"Chance of winning for {setup.names[first]}: {_course_of(chances)}."
    for seat in setup.order:
        yield f"{setup.names[seat]}: {report.totals(found.players[seat])}."
    yield report.units(found)
    for seat in setup.order:
        if found.players[seat].mistakes:
            yield f"Mistakes by {setup.names[seat]}, costliest first:"
            yield from mistakes(found.players[seat])


def mistakes(player: PlayerReview) -> Iterator[str]:
    for mistake in player.mistakes:
        for slip in mistake.slips:
            plans = f"Played: {slip.played.text} Better: {slip.best[0].text}"
            yield f"Turn {slip.turn}, cost {slip.cost:.1f}. {plans} {slip.why}"


def _course_of(chances: Sequence[float]) -> str:
    """What the chart shows: the highest and the lowest point before the end."""
    before_end = chances[:-1] or chances
    if max(before_end) == min(before_end):
        return f"{before_end[0]:.0%}"
    points = [
        f"at {word} {chance:.0%} after turn {before_end.index(chance) + 1}"
        for word, chance in (("best", max(before_end)), ("worst", min(before_end)))
    ]
    return ", ".join(points)
