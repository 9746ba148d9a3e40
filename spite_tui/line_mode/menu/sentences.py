"""What the menu says of a profile."""

from collections.abc import Iterator

from spite_tui.line_mode.answers import house_rules
from spite_tui.profile.daily_result import NO_PAR, PAR_LEVEL, DailyResult
from spite_tui.profile.profile import Overview
from spite_tui.storage.summary import Summary
from spite_tui.words.cards import counted
from spite_tui.words.deal_codes import shown_code

FINDING_PAR = f"{PAR_LEVEL.capitalize()} is playing your seat, for par."


def welcome(overview: Overview) -> Iterator[str]:
    """What is waiting for the player."""
    if not overview.readable:
        yield "Your saved games cannot be read. Type history to hear why."
    if overview.newcomer:
        yield "New here? Type lesson to learn the game in three minutes."
    if overview.unsaved:
        yield f"Not saved: {overview.unsaved.title}. Type resume to go on."
    elif game := overview.latest:
        standing = "the match's next game" if game.outcome else game.standing
        yield f"Unfinished: game {game.id}, {game.setup.title}, {standing}. Type resume to go on."
    if overview.today:
        yield today(overview.today)


def today(result: DailyResult) -> str:
    if result.score:
        return f"Today's deal: you {result.score.margin}."
    if result.game:
        return "Today's deal is under way."
    if result.streak:
        return f"Today's deal is waiting. Make it {result.streak + 1} days in a row."
    return "Today's deal is waiting."


def daily_result(result: DailyResult) -> list[str]:
    par = "Par could not be worked out."
    if result.par:
        par = f"Par: {PAR_LEVEL}, in your seat, {result.par}."
    elif not result.awaits_par:
        par = f"Par: {NO_PAR}."
    return [
        f"The deal of {result.day}: you {result.score} {result.terms}.",
        par,
        f"Streak: {counted(result.streak, 'day')}.",
        "A line to share:",
        result.line_to_share,
    ]


def game_in_brief(game: Summary) -> str:
    facts = [game.setup.title, game.standing, game.remarks, game.when]
    return f"Game {game.id}: {', '.join(filter(None, facts))}."


def game_in_full(game: Summary) -> Iterator[str]:
    yield game_in_brief(game)
    if not game.readable:
        return
    yield from house_rules(game.setup)
    if game.deal_code:
        yield f"The deal code was {shown_code(game.deal_code)}."
