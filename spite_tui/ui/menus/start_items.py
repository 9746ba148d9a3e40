"""What the start menu's first items say, which depends on the saved games."""

from spite_tui.profile.daily_result import DailyResult
from spite_tui.profile.profile import Overview
from spite_tui.words.names import shortened

_LONGEST_TITLE = 28


def continue_detail(overview: Overview) -> str | None:
    """None if there is no game to go on with."""
    if overview.unsaved:
        return f"NOT SAVED: {overview.unsaved.title}"
    game = overview.latest
    if game is None:
        return None
    title = shortened(game.setup.title, _LONGEST_TITLE)
    if game.outcome and game.match:
        points = "-".join(str(game.match.points[seat]) for seat in game.setup.order)
        return f"{title}, next game, at {points} in a match to {game.match.target}"
    return ", ".join(filter(None, (title, game.standing, game.remarks)))


def today_detail(today: DailyResult | None, level: str) -> str:
    facts = [f"the same cards for everyone, against {level}"]
    if today and today.score:
        facts = [f"you {today.score.margin}", today.against_par]
    elif today and today.game:
        facts = [f"under way, {today.game.standing}"]
    elif today and today.streak:
        facts = [f"against {level}", f"make it {today.streak + 1} days in a row"]
    if today and today.game and today.streak > 1:
        facts.append(f"{today.streak}-day streak")
    return ", ".join(filter(None, facts))
