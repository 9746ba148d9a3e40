"""What a player does to reach each feature, and the words that show that it is there.

A walk is a list of steps from the start menu. One that ends in slow work is left there.
"""

from typing import NamedTuple

ESCAPE = "\x1b"
DOWN = "\x1b[B"


class Step(NamedTuple):
    feature: str | None  # None for a step that only leads on
    typed: str | tuple[str, ...]  # keys, a line, or a command's arguments
    shows: str  # when it is done
    progress: str | None = None  # what it shows meanwhile
    surprises: bool = False  # a table comes up, which takes no key for a moment


SCREEN_MENU = "Statistics"
LINE_MENU = "The commands are"
_TABLE = "? help"
_MAIN_MENU = [Step(None, "m", "Back to the game"), Step(None, "m", SCREEN_MENU)]
_BACK_TO_MENU = Step(None, ESCAPE, SCREEN_MENU)
_BACK_TO_TABLE = Step(None, ESCAPE, _TABLE)
_TO_THE_FINISHED_GAME = [Step("History", "h", "History: "), Step(None, DOWN, "Review")]


def on_screen(home, *, in_club):
    main = [
        Step("Continue", "c", "YOUR TURN", surprises=True),
        Step("Move", home.key, ""),
        Step("Undo", "u", "Taken back"),
        Step("Hint", "h", "Hint:"),
        Step("Log", "l", "latest first"),
        _BACK_TO_TABLE,
        Step("Help", "?", "Rules and keys"),
        _BACK_TO_TABLE,
        *_MAIN_MENU,
        *_TO_THE_FINISHED_GAME,
        Step("Replay", "r", "v review"),
        Step(None, ESCAPE, "History: "),
        _BACK_TO_MENU,
        Step("Settings", "o", "Theme"),
        _BACK_TO_MENU,
        Step("Puzzles", "p", "Next puzzle"),
        Step("A hard puzzle", "h", _TABLE, surprises=True),
        Step(None, "h", "Hint:"),
        Step("A puzzle's move", "\r", ""),
        *_MAIN_MENU,
        Step("Lessons", "l", "Count the way"),
        Step("First lesson", "l", "Lesson: step 1", surprises=True),
        *_MAIN_MENU,
        Step(None, "h", "History: "),
        Step(None, DOWN, "Review"),
        Step("Review", "v", "Overview", "going through the game"),
    ]
    last = [
        Step("Today's deal", "t", _TABLE, surprises=True),
        *_MAIN_MENU,
        Step("New game's form", "b" if in_club else "n", "Who sits down"),
        Step("New game", "\r", _TABLE, surprises=True),
        *_MAIN_MENU,
        Step("Statistics", "s", " won"),
    ]
    return [main, last]


def by_lines(home):
    back = Step(None, "quit", "You are in the menu.")
    finished = home.finished.id
    main = [
        Step("Continue", "resume", "Your turn."),
        Step("Move", home.key, "You played"),
        Step("Undo", "undo", "took a move back"),
        Step("Hint", "hint", "Type yes"),
        Step("Log", "log", "Turn 1:"),
        Step("Help", "help", "quit"),
        back,
        Step("History", "history", f"Game {finished}:"),
        Step("Settings", "settings", "Type set"),
        Step("A hard puzzle", "puzzles hard", "Your turn."),
        Step(None, "hint", "Type yes"),
        Step("A puzzle's move", "yes", "You "),
        back,
        Step("Lessons", "lesson list", "Type lesson"),
        Step("First lesson", "lesson", "Your turn."),
        back,
        Step("Review", f"review {finished}", "Chances are", "Reviewing"),
    ]
    last = [
        Step("Today's deal", "today", "Your turn."),
        back,
        Step("New game", "new", "Your turn."),
        back,
        Step("Statistics", "stats", " won"),
        Step("Rating", "", "ating:", "Rating "),
    ]
    return [main, last]


def commands(home, folder):
    """Each is a process of its own. It is done when it ends, if nothing else is to show."""
    finished = str(home.finished.id)
    record = str(folder / "game.toml")
    backup = str(folder / "backup.db")
    here = ("--bind", "127.0.0.1", "--port", "0")
    return [
        Step("Help", ("--help",), ""),
        Step("Continue", ("resume",), "YOUR TURN"),
        Step("History", ("games",), "", "Reading"),
        Step("Review", ("review", finished), "", "Reviewing"),
        Step("Export", ("export", finished, "-o", record), ""),
        Step("Import", ("import", record, "--yes"), ""),
        Step("Backup", ("backup", backup), "", "Backing up"),
        Step("Restore", ("restore", backup, "--yes"), "", "the backup"),
        Step("Puzzles", ("puzzles",), "Next puzzle"),
        Step("A hard puzzle", ("puzzles", "hard"), "puzzle 1"),
        Step("Today's deal", ("play", "--daily"), _TABLE),
        Step("New game", ("play",), _TABLE),
        Step("Host a table", ("host", "--web", "--web-port", "0", *here), "127.0.0.1", "Opening"),
        Step("Statistics", ("stats",), " won", "Reading"),
        Step("Rating", ("stats",), "", "Rating your games"),
    ]
