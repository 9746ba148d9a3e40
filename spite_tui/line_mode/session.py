"""One seat played by lines: each is answered in turn, and the table's news is told as it comes."""

from collections.abc import Callable
from functools import partial

from spite_tui import SpiteError
from spite_tui.line_mode import afterwards, answers, company
from spite_tui.line_mode.backlog import Backlog
from spite_tui.line_mode.console import TOO_LONG, Console
from spite_tui.line_mode.guide import guide
from spite_tui.line_mode.lines import LONGEST_LINE
from spite_tui.line_mode.mover import Mover, Offer
from spite_tui.line_mode.moves import BadLineError, Unfinished, starts_move, words_of
from spite_tui.line_mode.narrator import Narrator, ending
from spite_tui.line_mode.occasion import Leaving, Occasion
from spite_tui.line_mode.waiting import review_progress
from spite_tui.play.background import Errand, ErrandRefusedError, on_request
from spite_tui.play.client import LONGEST_CHAT, Cause, Client, FinishedGame, Update
from spite_tui.words.commands import Keys
from spite_tui.words.names import printable

_ALIASES = {
    "y": "yes",
    "n": "no",
    "cancel": "no",
    "withdraw": "no",
    "exit": "quit",
    "menu": "help",
    "rematch": "next",
}
_NOT_ASKED_FOR = "This game was dealt before you asked for it. Type next to take it up."


class Session:
    """Plays one seat through a console. Someone else runs the table, and leaves it afterwards."""

    def __init__(
        self,
        client: Client,
        console: Console,
        keys: Keys,
        *,
        confirm_discards: bool = False,
        occasion: Occasion | None = None,
    ) -> None:
        self._client = client
        self._console = console
        self._keys = keys
        self._occasion = occasion or Occasion()
        self._now = client.take_updates()[-1]
        self._seat = answers.own_seat(self._now)
        self._narrator = Narrator(keys, guided=self._occasion.guided)
        self._mover = Mover(client, console, self._now, keys, confirm_discards=confirm_discards)
        self._backlog = Backlog()
        self._leaving: Leaving | None = None
        self._last_game: FinishedGame | None = None
        self._rest_of_review: list[str] = []
        self._choices_told: str | None = None  # once the game has ended
        self._asked_for_next = self._seat in self._now.ready
        # False after a deal that came unasked: what is typed may still be meant for the last game.
        self._in_game = True

    async def run(self) -> Leaving:
        await self._tell_missed_results()
        await self._tell(self._now, with_review=self._now.result_unseen)
        while self._leaving is None:
            if updates := self._client.take_updates():
                for update in updates:
                    await self._take_in(update)
            elif self._backlog and not self._must_wait(self._backlog.first):
                await self._answer(self._backlog.take())
            else:
                await self._until_news_or_line()
        return self._leaving

    # Telling

    async def _tell_missed_results(self) -> None:
        for missed in self._client.missed_results():
            self._console.say("A game ended while you were away.")
            self._console.tell(ending(missed.update))
            self._last_game = missed.game
            await self._review()
            self._mark_when_heard(missed.game.deal_code)

    async def _take_in(self, update: Update) -> None:
        if update.closed_because:
            self._console.say(update.closed_because)
            self._leaving = Leaving.QUIT
            return
        if update.rings_after(self._now):
            self._console.ring()
        self._now = update
        self._mover.see(update)
        await self._tell(update)
        if update.cause == Cause.OPENED:
            self._begin_next_game()

    async def _tell(self, update: Update, *, with_review: bool = False) -> None:
        self._console.tell(self._narrator.tell(update))
        if update.unread:
            last_told = update.unread[-1].number
            self._console.when_heard(partial(self._client.mark_chat_read, last_told))
        if not update.over:
            self._choices_told = None
            return
        if self._choices_told is None:
            self._last_game = self._client.finished_game() or self._last_game
            self._rest_of_review = []
            self._console.tell(await self._occasion.after_result(update))
            if with_review:
                await self._review()
            if update.deal_code:
                self._mark_when_heard(update.deal_code)
        choices = self._choices(update)
        if choices != self._choices_told:
            self._choices_told = choices
            self._console.say(choices)

    def _mark_when_heard(self, deal_code: str) -> None:
        self._console.when_heard(partial(self._client.mark_result_seen, deal_code))

    def _choices(self, update: Update) -> str:
        if update.brief:
            return "Type next to go on, or quit."
        return company.what_next(update, is_host=self._occasion.deal_next_game is not None)

    def _begin_next_game(self) -> None:
        if self._backlog.drop(self._is_for_this_game):
            self._console.say("What you typed for the last game was dropped.")
        self._in_game = self._asked_for_next
        self._asked_for_next = False
        if not self._in_game:
            self._console.say(_NOT_ASKED_FOR)

    # Waiting for the turn

    async def _until_news_or_line(self) -> None:
        """Bots are quick, so nothing is read while they think. A pipe's game is then always one."""
        if self._now.bot_is_thinking or not self._backlog.has_room:
            await self._client.wait()
        elif await self._console.wait_for_line_or(self._client.wait()):
            # Before any news is told, since it was typed without that.
            self._hold(self._console.take())

    def _hold(self, line: str | None) -> None:
        if line is None:
            self._backlog.add(None, is_last=True)
            return
        words = words_of(line)
        if not words:
            return
        if self._backlog and words == ("cancel",):
            self._backlog.drop()
            self._console.say("Dropped.")
        elif len(self._backlog) == 1 and words[0] == "say":
            self._backlog.put_first(line)
        else:
            self._backlog.add(line, is_last=self._command(words) == "quit")
            if len(self._backlog) == 1 and self._must_wait(line):
                self._console.say("That waits for your turn. Type cancel to drop it.")

    def _must_wait(self, line: str | None) -> bool:
        """Everything waits for a bot. For a person, only what needs the turn does."""
        now = self._now
        if now.bot_is_thinking:
            return True
        is_playing = self._in_game and not (now.over or now.view.players[self._seat].resigned)
        turn_will_come = is_playing and not (now.may_move or now.paused_because)
        return turn_will_come and line is not None and self._needs_turn(line)

    def _needs_turn(self, line: str) -> bool:
        words = words_of(line)
        if len(line) > LONGEST_LINE or answers.answer(words, self._now) is not None:
            return False
        return self._command(words) == "hint" or starts_move(words, self._keys)

    def _is_for_this_game(self, line: str) -> bool:
        command = self._command(words_of(line))
        return self._needs_turn(line) or command in ("resign", "yes", "undo", "redo", "next")

    # Answering

    async def _answer(self, line: str | None) -> None:
        if line is None:
            self._leaving = Leaving.END_OF_INPUT
            return
        self._console.begin_answer()
        try:
            await self._follow(line)
        except SpiteError as error:
            self._console.say(printable(str(error)))

    async def _follow(self, line: str) -> None:
        if len(line) > LONGEST_LINE:
            raise BadLineError(TOO_LONG)
        words = words_of(line)
        command = self._command(words)
        self._refuse_ambiguous_answer(words)
        if not self._in_game and command != "next" and self._is_for_this_game(line):
            raise BadLineError(_NOT_ASKED_FOR)
        if words[0] == "say":
            self._chat(line.strip()[len("say") :].strip())
        elif command == "hint":
            await self._mover.hint()
        elif command == "review":
            await self._review()
        elif command in self._occasion.commands:
            self._leaving = self._occasion.commands[command]()
        elif handler := self._handlers().get(command):
            handler()
        else:
            self._ask_or_move(words)

    def _command(self, words: tuple[str, ...]) -> str:
        """The name of a command of one word, be it typed as a word or as a key."""
        if len(words) > 1:
            return ""
        word = self._keys.command(words[0]) or words[0]
        return _ALIASES.get(word, word)

    def _refuse_ambiguous_answer(self, words: tuple[str, ...]) -> None:
        is_answer = isinstance(self._mover.question, Offer) and words in (("y",), ("n",))
        if is_answer and self._keys.command(words[0]):
            raise BadLineError(f"{words[0]} is also one of your keys. Type yes or no in full.")

    def _handlers(self) -> dict[str, Callable[[], None]]:
        return {
            "yes": self._mover.agree,
            "no": self._decline,
            "undo": self._mover.undo,
            "redo": self._mover.redo,
            "resign": partial(self._mover.resign, self._occasion.resigning),
            "retry": self._retry,
            "next": self._next,
            "deal": self._deal,
            "chat": self._read_chat,
            "replay": self._replay,
            "more": self._more,
            "again": self._console.repeat,
            "help": self._help,
            "quit": self._quit,
        }

    def _ask_or_move(self, words: tuple[str, ...]) -> None:
        # The key for the payoff card or a side stack plays it, and its name asks about it.
        command = self._command(words)
        asked = (command,) if command in ("log", "stacks") else words
        answer = answers.answer(asked, self._now)
        if answer is not None:
            self._console.tell(answer)
            # A move that was left open is not forgotten.
            if isinstance(self._mover.question, Unfinished):
                self._console.say(self._mover.question.question)
        elif self._mover.finish_move(words):
            return
        elif starts_move(words, self._keys):
            self._mover.move(words)
        else:
            typed = printable(" ".join(words))
            raise BadLineError(f"There is no command {typed}. Type help for the list.")

    def _help(self) -> None:
        self._console.tell(guide(self._keys, hosted=self._now.setup.hosted))
        if self._occasion.help:
            self._console.say(self._occasion.help)

    def _decline(self) -> None:
        if self._mover.question:
            self._mover.question = None
            self._console.say("Dropped.")
        elif self._seat in self._now.ready:
            self._asked_for_next = False
            self._client.withdraw_request()
            self._console.say("You no longer ask for the next game.")
        else:
            self._console.say("There is nothing to drop.")

    def _retry(self) -> None:
        if not self._now.paused_because:
            raise BadLineError("There is nothing to try again.")
        self._client.hurry()

    def _quit(self) -> None:
        self._client.withdraw_request()
        self._leaving = Leaving.QUIT

    # Between games

    def _next(self) -> None:
        now = self._now
        if not (self._in_game or now.over):
            self._in_game = True
            self._console.tell(answers.turn(now))
        elif not now.over and now.view.players[self._seat].resigned:
            raise BadLineError("The others are still playing. Type next when the game is over.")
        elif not now.over:
            raise BadLineError(self._occasion.not_over)
        elif now.brief:
            self._leaving = Leaving.NEXT_EXERCISE
        elif self._seat in now.ready:
            self._console.say(self._choices(now))
        else:
            self._asked_for_next = True
            self._client.next_game()

    def _deal(self) -> None:
        if self._occasion.deal_next_game is None:
            raise BadLineError("Only a host deals. After a game, type next.")
        if not self._now.over:
            raise BadLineError("This game is not over.")
        self._asked_for_next = True
        self._occasion.deal_next_game()

    def _replay(self) -> None:
        self._console.tell(afterwards.replay(self._game_to_look_at("replay"), self._seat))

    async def _review(self) -> None:
        game = self._game_to_look_at("review")
        review = partial(afterwards.review, game, self._seat, self._occasion.reviews_folder)
        self._console.say("Reviewing the game.")
        try:
            spoken = await on_request(Errand.REVIEW, review, review_progress(self._console, game))
        except ErrandRefusedError as refusal:
            self._console.say(str(refusal))
            return
        self._rest_of_review = spoken.rest
        self._console.tell(spoken.with_offer("Type more"))

    def _more(self) -> None:
        self._console.tell(self._rest_of_review or [afterwards.NO_MORE])

    def _game_to_look_at(self, how: str) -> FinishedGame:
        """The latest that has ended, though the next may have begun."""
        if self._now.brief:
            raise BadLineError(f"There is no {how} here.")
        if self._last_game is None:
            raise BadLineError(f"The {how} comes after the game.")
        return self._last_game

    # Chat

    def _chat(self, text: str) -> None:
        self._need_company()
        if not 0 < len(text) <= LONGEST_CHAT:
            raise BadLineError(f"Type say and up to {LONGEST_CHAT} characters.")
        self._client.say(text)

    def _read_chat(self) -> None:
        self._need_company()
        said = company.chat(self._now.chat, self._now.voice)
        self._console.tell(said or ["Nobody has said anything."])

    def _need_company(self) -> None:
        if not self._now.setup.hosted:
            raise BadLineError("There is nobody here to chat with.")
