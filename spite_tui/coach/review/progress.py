"""A player's progress over their latest games: the rating, its trend, the commonest mistake and the level to play."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from spite_tui.coach import RATED_GAMES
from spite_tui.coach.explain.facts import HABITS
from spite_tui.coach.review.chart import Chart
from spite_tui.coach.review.findings import Assessment
from spite_tui.coach.review.rating import level_to_play, levels, plays_like, rating
from spite_tui.words.cards import counted

# The games that a rating needs to be trusted, and that each point of its trend is taken over.
_ENOUGH = 5
_LEAST_TREND_RANGE = 100
NOT_RATED = "A rating needs a whole game for two, played mostly without hints. Practice and hot-seat games do not count."


class Progress(NamedTuple):
    rating: int
    games: int
    trend: list[int]  # oldest first
    themes: Counter[str]

    @classmethod
    def of(cls, latest_first: Sequence[Assessment]) -> "Progress | None":
        """None until there are enough unaided decisions."""
        rated = [game for game in latest_first if game.form and game.form.decisions][:RATED_GAMES]
        forms = [game.form for game in reversed(rated) if game.form]
        # Until there are enough games for two points, each is a point by itself.
        span = _ENOUGH if len(forms) > _ENOUGH else 1
        trend = [
            point
            for end in range(span, len(forms) + 1)
            if (point := rating(forms[end - span : end]))
        ]
        themes = sum((Counter(game.themes) for game in rated), Counter[str]())
        return cls(overall, len(forms), trend, themes) if (overall := rating(forms)) else None

    @property
    def habit(self) -> str | None:
        return next((theme for theme, _ in self.themes.most_common() if theme in HABITS), None)

    def lines(self, *, drawn: bool = True) -> list[tuple[str, str]]:
        """Each after its label. Unless `drawn`, the trend has no bars."""
        standing = "provisional, " * (self.games < _ENOUGH) + f"from {counted(self.games, 'game')}"
        level = level_to_play(self.rating)
        lines = [("Rating", f"{self.rating}, nearest to {plays_like(self.rating)} ({standing})")]
        if len(self.trend) > 1:
            lines.append(("Trend", self._trend(drawn=drawn)))
        if habit := self.habit:
            lines.append(
                (
                    "Mistakes",
                    f"Commonest: {HABITS[habit]}, {self.themes[habit]} of {self.themes.total()}",
                )
            )
        return [*lines, ("Play next", f"{level.capitalize()}, rated {levels()[level]}")]

    def _trend(self, *, drawn: bool) -> str:
        first, *_, last = trend = self.trend
        spread = max(max(trend) - min(trend), _LEAST_TREND_RANGE)
        foot = (max(trend) + min(trend) - spread) / 2
        (bars,) = Chart(
            [(1 + 7 * (point - foot) / spread) / 8 for point in trend], 2 * len(trend)
        ).rows(1)
        change = (
            f"{'up' if last > first else 'down'} from {first} to {last}"
            if last != first
            else f"level at {last}"
        )
        return f"{bars}  {change}" if drawn else change

    def as_json(self) -> dict[str, Any]:
        return {
            "rating": self.rating,
            "games": self.games,
            "plays_like": plays_like(self.rating),
            "trend": self.trend,
            "commonest_mistake": self.habit,
            "play_next": level_to_play(self.rating),
        }
