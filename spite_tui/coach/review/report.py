"""A review in words, for the screen, line mode and the command line alike."""

from collections.abc import Iterator
from textwrap import wrap

from spite_tui.coach.course.ideas import idea_behind
from spite_tui.coach.explain.themes import Theme
from spite_tui.coach.review.chart import Chart, scale
from spite_tui.coach.review.findings import Mistake, PlayerReview, Review, commonest
from spite_tui.play.client import FinishedGame
from spite_tui.words.cards import counted, listed
from spite_tui.words.news import result

CHART_TITLE = "Chance of winning, turn by turn"
MARK = "▲"
_COLUMNS = 79
_CHART_ROWS = 5
_MOST_TURNS_NAMED = 4


def totals(player: PlayerReview) -> str:
    count = len(player.mistakes)
    said = counted(count, "mistake") if count else "no clear mistake"
    if player.rating is not None:
        said += f", rating {player.rating}"
    return said


def units(review: Review) -> str:
    if review.first_chances is None:
        return "Costs are in payoff cards. Chances and ratings are for two seats."
    return "Chances are as the player could judge them, if both sides played on like Master."


def advice(review: Review, seat: int) -> str | None:
    """The player's commonest mistake, and the idea of the course that lies behind it."""
    themes = review.players[seat].themes
    theme = commonest(themes)
    if theme is None:
        return None
    label = "Commonest" if themes[theme] > 1 else "To work on"
    said = f"{label}: {theme.habit(review.wild_card)}."
    if idea := idea_behind(theme):
        said += f' See lesson {idea.number}, "{idea.title}".'
    return said


def key_title(player: PlayerReview) -> str:
    count = len(player.key_mistakes)
    return "The turn that mattered most" if count == 1 else f"The {count} turns that mattered most"


def heading(review: Review, theme: Theme) -> str:
    label = theme.label(review.wild_card)
    return label[0].upper() + label[1:]


def headline(review: Review, mistake: Mistake) -> str:
    """Such as "Turn 12, missed payoff: from 46% to 33%"."""
    worst = mistake.worst
    turn = f"Turn {worst.turn}"
    misplays = review.players[worst.seat].misplays
    if any(other.turn == worst.turn and other.at < worst.at for other in misplays):
        turn = f"Later in turn {worst.turn}"
    named = f"{turn}, {worst.theme.label(review.wild_card)}"
    if worst.loss.in_chances:
        return f"{named}: from {worst.loss.briefly}"
    return f"{named}: {worst.loss.briefly}"


def explanation(mistake: Mistake) -> list[tuple[str, str]]:
    """What was played, what was better and why, each after its label."""
    worst = mistake.worst
    parts = [("Played", worst.played.text), ("Better", worst.better.text), ("Why", worst.why)]
    parts += [("Or", other.text) for other in worst.as_good]
    if mistake.other_turns:
        parts.append(("Also", f"The same mistake came in {_other_turns(mistake.other_turns)}."))
    return parts


def _other_turns(turns: list[int]) -> str:
    if len(turns) <= _MOST_TURNS_NAMED:
        return turns_named(turns)
    return f"{len(turns)} other turns, from turn {turns[0]} to turn {turns[-1]}"


def turns_named(turns: list[int]) -> str:
    noun = "turn" if len(turns) == 1 else "turns"
    return f"{noun} {listed([str(turn) for turn in sorted(turns)])}"


def the_rest(review: Review, seat: int) -> list[str]:
    """A line for each kind of the mistakes beyond the key ones."""
    return [
        f"{heading(review, theme)}: {turns_named(list({each.worst.turn for each in mistakes}))}."
        for theme, mistakes in review.players[seat].other_mistakes.items()
    ]


def title(game: FinishedGame) -> str:
    setup = game.setup
    return f"{setup.title}. {result(game.outcome, setup.voice(setup.solo))}"


def as_text(game: FinishedGame, review: Review, *, in_full: bool = False) -> list[str]:
    """Each player's key mistakes. The rest are only named, unless it is wanted `in_full`."""
    setup = game.setup
    lines = [title(game), *_chart(game, review), ""]
    lines += [f"{setup.names[seat]}: {totals(review.players[seat])}" for seat in setup.order]
    lines += wrap(units(review), _COLUMNS)
    for seat in setup.order:
        if review.players[seat].mistakes:
            lines += _mistakes(review, seat, setup.names[seat], in_full=in_full)
    return lines


def _chart(game: FinishedGame, review: Review) -> Iterator[str]:
    seat = game.setup.order[0]
    chances = review.chances(seat)
    if not chances:
        return
    labels = scale(_CHART_ROWS)
    chart = Chart(chances, _COLUMNS - len(labels[0]))
    marked = {chart.column_of(each.worst.turn) for each in review.players[seat].key_mistakes}
    marks = "".join(MARK if column in marked else " " for column in range(chart.width))
    yield ""
    caption = f"{CHART_TITLE}: {game.setup.names[seat]}."
    yield f"{caption} {MARK} marks a key mistake." if marked else caption
    for label, row in zip(labels, chart.rows(_CHART_ROWS), strict=True):
        yield label + row
    yield f"     {marks}"
    yield f"turn {chart.axis()}"


def _mistakes(review: Review, seat: int, name: str, *, in_full: bool) -> Iterator[str]:
    player = review.players[seat]
    yield from _underlined(f"{name}: {key_title(player).lower()}", "=")
    for mistake in player.key_mistakes:
        yield from _told(review, mistake)
    if in_full:
        for theme, mistakes in player.other_mistakes.items():
            yield from _underlined(heading(review, theme), "-")
            for mistake in mistakes:
                yield from _told(review, mistake)
    elif player.other_mistakes:
        yield ""
        yield "The other mistakes, which --all explains:"
        for line in the_rest(review, seat):
            yield from wrap(line, _COLUMNS, initial_indent="  ", subsequent_indent="    ")
    if said := advice(review, seat):
        yield ""
        yield from wrap(said, _COLUMNS)


def _underlined(text: str, rule: str) -> list[str]:
    return ["", text, rule * len(text)]


def _told(review: Review, mistake: Mistake) -> Iterator[str]:
    yield ""
    yield headline(review, mistake)
    for label, text in explanation(mistake):
        start = f"  {label}:".ljust(10)
        yield from wrap(
            text,
            _COLUMNS,
            initial_indent=start,
            subsequent_indent=" " * len(start),
            break_on_hyphens=False,
        )
