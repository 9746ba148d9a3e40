"""What the start menu's first items say, which depends on the saved games."""

from spite_tui.profile.daily_result import DailyResult
from spite_tui.profile.profile import Overview


def continue_detail(overview: Overview) -> str | None:
    """None if there is no game to go on with."""
    if overview.unsaved:
        return f"NOT SAVED: {overview.unsaved.title}"
    game = overview.latest
    if game is None:
        return None
    title = game.setup.title
    if game.outcome and game.match:
        return f"{title}, next game, {game.match_score}"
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
