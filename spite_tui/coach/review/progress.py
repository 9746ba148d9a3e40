"""A player's progress over their latest games: the rating, its trend, and what to do next."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from spite_tui.coach import RATED_GAMES
from spite_tui.coach.course.ideas import idea_behind
from spite_tui.coach.explain.themes import Theme
from spite_tui.coach.review.chart import Chart
from spite_tui.coach.review.findings import Assessment, Performance, commonest
from spite_tui.coach.review.rating import (
    FEWEST_DECISIONS,
    level_to_play,
    levels,
    plays_like,
    rating,
)
from spite_tui.words.cards import counted

# The games that a rating needs to be trusted, and that each point of its trend is taken over.
_ENOUGH_GAMES = 5
_LEAST_TREND_RANGE = 100
# Two sets of five games by one level differ by about this much.
_LEAST_CHANGE = 50
NOT_RATED = (
    f"A rating needs {FEWEST_DECISIONS} decisions made without hints, about one whole game for "
    "two. Practice and hot-seat games do not count."
)


class Progress(NamedTuple):
    rating: int
    games: int
    trend: list[int]  # oldest first
    themes: Counter[Theme]
    wild_card: str  # what one is called in these games
    play_next: str

    @classmethod
    def of(cls, latest_first: Sequence[Assessment]) -> "Progress | None":
        """None until there are enough unaided decisions."""
        games = [game for game in latest_first if game.performance and game.performance.decisions]
        games = games[:RATED_GAMES]
        performances = [game.performance for game in reversed(games) if game.performance]
        overall = rating(performances)
        if overall is None:
            return None
        themes: Counter[Theme] = Counter()
        results = defaultdict(list)
        for game in games:
            themes.update(game.themes)
            if game.opponent:
                results[game.opponent].append(game.share)
        wild_cards = {game.wild_card for game in games}
        return cls(
            rating=overall,
            games=len(games),
            trend=_trend(performances),
            themes=themes,
            wild_card=wild_cards.pop() if len(wild_cards) == 1 else "wild card",
            play_next=level_to_play(overall, results),
        )

    @property
    def habit(self) -> Theme | None:
        return commonest(self.themes)

    def lines(self, *, drawn: bool = True) -> list[tuple[str, str]]:
        """Each after its label. Unless they are `drawn`, the trend has no bars."""
        standing = f"from {counted(self.games, 'game')}"
        if self.games < _ENOUGH_GAMES:
            standing = f"provisional, {standing}"
        lines = [("Rating", f"{self.rating}, nearest to {plays_like(self.rating)} ({standing})")]
        if self.trend and drawn:
            lines.append(("Trend", f"{self._bars()}  {self._change()}"))
        elif self.trend:
            lines.append(("Trend", self._change()))
        if habit := self.habit:
            often = f"{self.themes[habit]} of {self.themes.total()}"
            lines.append(("Mistakes", f"Commonest: {habit.habit(self.wild_card)}, {often}"))
            if idea := idea_behind(habit):
                lines.append(("Study", f"Lesson {idea.number}, {idea.title}"))
        level = self.play_next
        lines.append(("Play next", f"{level.capitalize()}, rated {levels()[level]}"))
        return lines

    def _bars(self) -> str:
        lowest = min(self.trend)
        highest = max(self.trend)
        spread = max(highest - lowest, _LEAST_TREND_RANGE)
        foot = (highest + lowest - spread) / 2
        # The lowest point still gets an eighth of a block.
        shares = [(1 + 7 * (point - foot) / spread) / 8 for point in self.trend]
        return Chart(shares, width=2 * len(shares)).rows(1)[0]

    def _change(self) -> str:
        first = self.trend[0]
        last = self.trend[-1]
        if abs(last - first) < _LEAST_CHANGE:
            return f"steady at about {last}"
        direction = "up" if last > first else "down"
        return f"{direction} from {first} to {last}"

    def as_json(self) -> dict[str, Any]:
        return {
            "rating": self.rating,
            "games": self.games,
            "plays_like": plays_like(self.rating),
            "trend": self.trend,
            "commonest_mistake": self.habit.label(self.wild_card) if self.habit else None,
            "play_next": self.play_next,
        }


def _trend(games: Sequence[Performance]) -> list[int]:
    """The rating over each run of games, once the first run and the last have none in common."""
    if len(games) < 2 * _ENOUGH_GAMES:
        return []
    starts = range(len(games) - _ENOUGH_GAMES + 1)
    points = (rating(games[start : start + _ENOUGH_GAMES]) for start in starts)
    trend = [point for point in points if point is not None]
    return trend if len(trend) > _ENOUGH_GAMES else []
