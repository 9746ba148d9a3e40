"""The menu's commands."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from spite_tui import SpiteError
from spite_tui.line_mode import ONE_PERSON
from spite_tui.line_mode.afterwards import NO_MORE
from spite_tui.line_mode.console import QUIT_WORDS, TOO_LONG, Console
from spite_tui.line_mode.lines import LONGEST_LINE
from spite_tui.line_mode.menu import sentences, settings
from spite_tui.line_mode.menu.extras import Extras
from spite_tui.line_mode.menu.new_game import read_new_game
from spite_tui.line_mode.menu.sessions import Sessions
from spite_tui.line_mode.moves import BadLineError
from spite_tui.line_mode.narrator import GREETING
from spite_tui.line_mode.waiting import review_progress
from spite_tui.play.background import Errand, on_request
from spite_tui.play.record import Record
from spite_tui.play.store import StoreError
from spite_tui.profile.answers import Host, NeedsConsent, Opening, Refused
from spite_tui.profile.daily_result import DailyResult
from spite_tui.profile.profile import Profile
from spite_tui.storage.summary import Summary
from spite_tui.storage.toml_files import BadFileError
from spite_tui.words.cards import counted, listed
from spite_tui.words.names import printable

# Opens a hosted game to its guests and plays the host's seat. It may raise SpiteError.
HostGame = Callable[[Record], Awaitable[None]]

_COMMANDS = (
    "The commands are new, resume, today, puzzles, lesson, history, review ID, stats, settings, "
    "set KEY VALUE, help and quit."
)
_HELP = (
    "new deals a game against the bot in your settings. You can add levels, a preset, a match "
    "and a deal code, as in new expert master quick match 50 deal sunday.",
    "resume goes back to your latest unfinished game. Add a game's number for another.",
    "today plays today's deal, the same for everyone. Afterwards it tells par and your streak.",
    "puzzles sets one after another. You can add mine, easy, medium or hard.",
    "lesson teaches the game in three minutes. Add list for the lessons in strategy, or a number "
    "for one of them.",
    "history lists your latest games. Add all for every one, or a game's number for more about it.",
    "review and a game's number tells the turns that mattered most, and more then tells the other "
    "mistakes. With no number, it is your latest game.",
    "stats tells your results and your rating.",
    "settings tells the settings.",
    "set changes one, as in set bot expert.",
    "help says this. In a game, it tells the commands there.",
    "quit leaves. In a game, it brings you back here, and the game stays saved.",
)
_ALIASES = {"?": "help", "menu": "help", "continue": "resume"}
_GAMES_LISTED = 20
_GAMES_BETWEEN_REPORTS = 4  # while they are being rated


class LineMenu:
    """Reads the menu's commands, and answers them from a profile.

    Someone else runs the profile. If that can host, `host_game` must be given.
    """

    def __init__(
        self,
        profile: Profile,
        console: Console,
        host_game: HostGame | None = None,
        *,
        extras: Extras | None = None,
    ) -> None:
        self._profile = profile
        self._console = console
        self._host_game = host_game
        self._extras = extras or Extras()
        self._commands = " ".join([_COMMANDS, *self._extras.summary])
        self._sessions = Sessions(profile, console, self._extras)
        self._day = profile.daily.today
        self._rest_of_review: list[str] = []
        # Each is given the rest of its line.
        self._handlers: dict[str, Callable[[str], Awaitable[None]]] = {
            "new": self._new,
            "resume": self._resume,
            "today": self.today,
            "puzzles": self._puzzles,
            "lesson": self._lesson,
            "history": self._history,
            "review": self._review,
            "more": self._more,
            "stats": self._stats,
            "settings": self._settings,
            "set": self._set,
            "help": self._help,
            **self._extras.commands,
        }

    async def run(self) -> None:
        """Until `quit`, or the end of input."""
        self._console.say(GREETING)
        self._extras.welcome(self._console, self._profile.overview())
        self._console.say(self._commands)
        while line := await self._next_line():
            word, *rest = line.split(maxsplit=1)
            command = _ALIASES.get(word.lower(), word.lower())
            try:
                if len(line) > LONGEST_LINE:
                    raise BadLineError(TOO_LONG)
                if command in QUIT_WORDS:
                    return
                if command not in self._handlers:
                    raise BadLineError(
                        f"There is no command {command} in the menu. {self._commands}"
                    )
                await self._handlers[command]("".join(rest).strip())
            except SpiteError as error:
                self._console.say(printable(str(error)))

    async def _next_line(self) -> str | None:
        with self._profile.changes.listening(self._notice_new_day):
            return await self._console.read()

    def _notice_new_day(self) -> None:
        today = self._profile.daily.today
        if today != self._day:
            self._day = today
            self._console.say(f"It is now {today}. Type today for its deal.")

    # To a table

    async def _new(self, terms: str) -> None:
        with as_bad_line():
            record = read_new_game(terms, self._profile.settings)
        await self.follow(self._profile.dealer.deal(record))

    async def _resume(self, number: str) -> None:
        dealer = self._profile.dealer
        if number:
            await self.follow(dealer.resume(self._listed_game(number).id))
        else:
            await self.follow(dealer.resume_latest())

    async def today(self, rest: str) -> None:
        _need_nothing_after("today", rest)
        answer = self._profile.daily.open()
        if isinstance(answer, DailyResult):
            await self._tell_daily(answer)
        else:
            await self.follow(answer)

    async def follow(self, answer: Opening) -> None:
        if isinstance(answer, Refused):
            raise BadLineError(answer.text)
        play = answer.then if isinstance(answer, NeedsConsent) else answer
        _need_one_person(play.record)
        if isinstance(answer, NeedsConsent) and not await self._agrees(answer):
            return
        if isinstance(play, Host):
            assert self._host_game
            await self._host_game(play.record)
            self.back_at_menu("The table is closed.")
            return
        table = await self._sessions.game(play.record)
        if table.unsaved_because:
            self.back_at_menu("That game is not saved yet. Type resume to go on with it.")
        else:
            self.back_at_menu(*self._extras.after_game(table))

    async def _agrees(self, question: NeedsConsent[object]) -> bool:
        self._console.say(question.text, f"Type yes to {question.accept.lower()}, or no.")
        line = await self._console.read() or ""
        if line.strip().lower() in ("yes", "y"):
            return True
        self._console.say("Nothing was done.")
        if line.strip().lower() not in ("", "no", "n"):
            self._console.put_back(line)
        return False

    async def _lesson(self, which: str) -> None:
        if not which:
            await self._sessions.lesson()
            self.back_at_menu("For the lessons in strategy, type lesson list.")
            return
        # The coach is slow to import, and the menu opens without it.
        from spite_tui.line_mode.menu import course

        if which.lower() == "list":
            self._console.tell(course.lessons(self._profile.course))
            return
        idea = course.idea_numbered(which)
        await course.study(idea, self._profile.course, self._console, self._sessions.sit_at)
        self.back_at_menu(course.closing(self._profile.course, idea))

    async def _puzzles(self, named: str) -> None:
        # Puzzles are slow to import, and the menu opens without them.
        from spite_tui.coach.puzzles.puzzle import GRADES, SETS

        in_set = named.lower() or None
        if in_set not in (None, *SETS):
            raise BadLineError(f"The sets of puzzles are {listed(SETS)}.")
        if in_set not in GRADES:
            # Games that cannot be read make no puzzles, and the shipped ones need none.
            with suppress(StoreError):
                await self._assess()
        puzzle = self._profile.puzzles.start(in_set)
        if isinstance(puzzle, Refused):
            raise BadLineError(puzzle.text)
        await self._sessions.puzzles(puzzle)
        self.back_at_menu()

    def back_at_menu(self, *news: str) -> None:
        self._console.tell(news)
        if not self._console.ended:
            self._console.say("You are in the menu.")
            self._notice_new_day()

    # Looking back

    async def _history(self, which: str) -> None:
        if which and which.lower() != "all":
            await self._tell_of_game(self._listed_game(which))
            return
        history = self._profile.history
        told = history.games(None if which else _GAMES_LISTED)
        total = history.count()
        for place, game in enumerate(told):
            self._console.say(sentences.game_in_brief(game))
            # Each line needs a count of the streak, which would be slow for a long history.
            result = place < _GAMES_LISTED and self._profile.daily.result_of(game.deal_code)
            if result and result.game == game:
                self._console.say(result.line_to_share)
        if not told:
            self._console.say("No games yet.")
        elif len(told) < total:
            self._console.say(f"Type history all for all {total} games.")
        if any(game.daily and game.outcome for game in told):
            self._console.say("For a daily game's par and streak, type history and its number.")

    def _listed_game(self, number: str) -> Summary:
        game_id = game_number(number)
        game = self._profile.history.game(game_id)
        if game is None:
            raise BadLineError(f"There is no game {game_id}. Type history for the list.")
        return game

    async def _tell_of_game(self, game: Summary) -> None:
        self._console.tell(sentences.game_in_full(game))
        if result := self._profile.daily.result_of(game.deal_code):
            await self._tell_daily(result)

    async def _tell_daily(self, result: DailyResult) -> None:
        if result.awaits_par:
            self._console.say(sentences.FINDING_PAR)
        self._console.tell(sentences.daily_result(await self._profile.daily.with_par(result)))

    async def _review(self, number: str) -> None:
        # The coach is slow to import, and the menu opens without it.
        from spite_tui.coach.review.stored import review_of
        from spite_tui.line_mode import reports

        history = self._profile.history
        game_id = self._listed_game(number).id if number else self._latest_finished()
        game = history.finished_game(game_id)
        self._console.say(f"Reviewing game {game_id}.")
        work = partial(review_of, game, self._profile.reviews_folder)
        found = await on_request(Errand.REVIEW, work, review_progress(self._console, game))
        spoken = reports.review(game, found)
        self._rest_of_review = spoken.rest
        self._console.tell(spoken.with_offer("Type more"))

    def _latest_finished(self) -> int:
        for game in self._profile.history.games():
            if game.outcome:
                return game.id
        raise BadLineError("There is no finished game to review.")

    async def _more(self, rest: str) -> None:
        _need_nothing_after("more", rest)
        self._console.tell(self._rest_of_review or [NO_MORE])

    async def _stats(self, rest: str) -> None:
        from spite_tui.line_mode import reports

        _need_nothing_after("stats", rest)
        tallies = self._profile.statistics()
        self._console.tell(reports.tallies(tallies))
        if any(tallies.values()):
            await self._assess()
            self._console.tell(reports.rating(self._profile.rating.progress))

    async def _assess(self) -> None:
        rating = self._profile.rating
        rating.assess()
        if rating.waiting:
            self._console.say(f"Rating {counted(rating.waiting, 'game')}. This takes a moment.")
        told = rating.waiting

        def tell_how_far() -> None:
            nonlocal told
            if 0 < rating.waiting <= told - _GAMES_BETWEEN_REPORTS:
                told = rating.waiting
                self._console.say(f"{counted(told, 'game')} to go.")

        with self._profile.changes.listening(tell_how_far):
            await rating.assessed()

    # The rest

    async def _settings(self, rest: str) -> None:
        _need_nothing_after("settings", rest)
        self._console.tell(settings.describe(self._profile.settings))

    async def _set(self, typed: str) -> None:
        try:
            with as_bad_line():
                key, change = settings.read_change(typed)
                self._profile.preferences.change(change)
        except BadFileError as error:
            self._console.say(printable(f"That holds until you quit, but is not saved: {error}"))
        self._console.say(settings.describe_one(self._profile.settings, key))

    async def _help(self, _rest: str) -> None:
        self._console.tell([*_HELP, *self._extras.help])


@contextmanager
def as_bad_line() -> Iterator[None]:
    """Make a sentence of what the rules or the settings find wrong with typed words."""
    try:
        yield
    except ValueError as error:
        raise BadLineError(f"That cannot be done: {error}.") from error


def game_number(typed: str) -> int:
    if not typed.isdecimal():
        raise BadLineError(f"{typed} is not a game's number. Type history for the list.")
    return int(typed)


def _need_nothing_after(command: str, rest: str) -> None:
    if rest:
        raise BadLineError(f"Type {command} by itself.")


def _need_one_person(record: Record) -> None:
    people = len(record.setup.at_keyboard)
    if people > 1:
        raise BadLineError(
            f"That is a hot-seat game, and line mode seats one person: {ONE_PERSON}."
        )
    if people == 0:
        raise BadLineError("That game has no seat for you.")
