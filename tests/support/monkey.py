"""Random keys, clicks, drags, pastes and resizes over every screen."""

import asyncio
from collections import Counter
from random import Random

from textual import events
from textual.errors import NoWidget
from textual.geometry import Offset, Size

from spite_tui.play.record import Record
from spite_tui.play.seats import Match, Seat, Setup
from spite_tui.rules.presets import PRESETS, preset_rules
from spite_tui.rules.view import view
from spite_tui.storage.settings import SPEEDS, Pace
from spite_tui.ui.drawing.painted import Painted
from spite_tui.ui.menus.start import StartScreen
from spite_tui.ui.replay.screen import ReplayScreen
from spite_tui.ui.table import pointer
from spite_tui.ui.table.screen import TableScreen
from spite_tui.words.cards import face
from tests.support.playouts import bot_game, last_state, stored
from tests.support.seeing import FACE, hand_on
from tests.support.sitting import key_event, mouse_event, sitting

_NAMED = ["g"] + ["enter"] * 6 + ["up", "down", "down", "left", "right", "escape", "space"] * 3
_NAMED += ["tab", "home", "end", "pageup", "pagedown", "backspace", "f1", "ctrl+p"]
_TYPED = "a234567891tjqkzxcvpddhhuurlsm?ynbf0é李["
_PASTES = ("[/]", "[@click=app.quit]x", "李明" * 30, "a\x1b[31mb\n", "", "d 5 z")
_SIZES = ((80, 24), (80, 24), (120, 36), (97, 33), (130, 43), (170, 54), (20, 5), (79, 40), (1, 1))


def _can_be_clicked(app, spot):
    try:
        widget, _ = app.get_widget_at(*spot)
    except NoWidget:
        return False
    return (
        widget.thing_at(Offset(*spot)) is not None
        if isinstance(widget, Painted)
        else widget.can_focus
    )


def _burst(random, app):
    def point():
        # Half of the clicks aim at something that can be clicked.
        aimed = random.random() < 0.5
        for _ in range(30):
            spot = (
                random.randrange(-1, app.size.width + 1),
                random.randrange(-1, app.size.height + 1),
            )
            if not aimed or _can_be_clicked(app, spot):
                break
        return spot

    roll = random.random()
    if (app.size.width < 80 and roll < 0.3) or roll < 0.006:
        size = Size(*random.choice(_SIZES))
        return [events.Resize(size, size)]
    if roll < 0.02:
        return [events.Paste(random.choice(_PASTES))]
    if roll < 0.30:
        here, button = point(), random.choice((1, 1, 1, 3))
        click = [(events.MouseDown, here), (events.MouseUp, here)]
        drag = [(events.MouseDown, here), (events.MouseMove, point()), (events.MouseUp, point())]
        wheel = [(random.choice((events.MouseScrollUp, events.MouseScrollDown)), here)]
        steps = random.choice((click, click, click * 2, drag, drag[:2], wheel))
        return [mouse_event(kind, spot, button) for kind, spot in steps]
    if roll < 0.45 and isinstance(app.screen, TableScreen):
        # Or no game would ever end.
        return [
            key_event("h" if app.screen.update.curtain_for is None else "g"),
            key_event("enter"),
        ]
    return [key_event(random.choice(_NAMED if roll < 0.75 else _TYPED))]


def _check(sitter):
    """The table shows the saved game, and no card that whoever is looking may not see."""
    screen, table = sitter.app.table_screen, sitter.table
    in_replay = any(isinstance(page, ReplayScreen) for page in sitter.app.screen_stack)
    if screen is None or table is None or table.record.id is None or in_replay:
        return
    saved, update = sitter.games.load(table.record.id), screen.update
    assert saved.actions == table.record.actions, "the game is not saved"
    state, shown = last_state(saved), update.view
    if update.revision == table.revision:
        assert shown == view(state, shown.seat), (
            "the saved game does not replay to what is on the table"
        )
    if shown.outcome or screen.in_motion:
        return
    if len(saved.setup.at_keyboard) == 1:
        assert [shown.seat] == saved.setup.at_keyboard
    elif shown.seat is not None:
        assert (shown.seat, update.curtain_for) == (shown.to_move, None)
    piles = [*shown.center, *(side for player in shown.players for side in player.sides)]
    visible = {
        *shown.hand,
        *(p.payoff_top for p in shown.players),
        *(card for pile in piles for card in pile),
    }
    lines = sitter.lines
    hidden = set(FACE.findall(" ".join(lines))) - {face(card) for card in visible if card}
    assert not hidden, f"{hidden} on {sitter.app.screen_stack}, for {shown}:\n{sitter.text}"
    assert len(saved.deal_code) < 19 or saved.deal_code not in sitter.text
    if screen.is_active and screen.fits and sitter.app.size == screen.board.layout.size:
        assert hand_on(lines, shown) <= set(map(face, shown.hand))


async def _check_not_stuck(sitter):
    await sitter.pilot.resize_terminal(80, 24)
    for _ in range(10):
        if isinstance(sitter.screen, TableScreen | StartScreen):
            break
        await sitter.press("escape")
    else:
        raise AssertionError(f"no way out of {sitter.screen}")
    if isinstance(sitter.screen, TableScreen):
        await sitter.my_turn()


def _fresh_game(random):
    people = [
        Seat(name)
        for name in random.sample(("[/]", "李明" * 20, "[b]Zoë"), random.choice((1, 1, 2)))
    ]
    bots = [
        Seat.of_bot(random.choice(("beginner", "master")))
        for _ in range(random.choice((0, 1, 1, 2)))
    ]
    seats = (*people, *bots) if len(people) + len(bots) > 1 else (*people, Seat.of_bot("casual"))
    rules = preset_rules(random.choice(list(PRESETS)), len(seats), [("payoff-size", 5)])
    return Record(
        Setup(seats, rules),
        f"monkey {random.random()}",
        match=random.choice((None, Match(6, len(seats)))),
    )


async def _move_on(random, sitter):
    """Left alone, the monkey would spend its life at one table."""
    roll, app = random.random(), sitter.app
    if roll < 0.4:
        app.menus.show()
        await sitter.settle()
        await sitter.press(random.choice([item.key for item in app.focused.items]))
    elif roll < 0.55:
        sitter.play(
            stored(sitter.games, bot_game(f"monkey {random.randrange(3)}", ("beginner", "casual")))
        )
        await sitter.until("Deal code")
        await sitter.press(random.choice("vr"))
    elif roll < 0.8:
        sitter.play(_fresh_game(random))
        await sitter.settle()


async def run_monkey(seed, count, patch, screens=1):
    """Returns how many events each kind of screen got.

    Its path depends on timing too, so it goes on, up to ten times as long, until it has met
    that many kinds.
    """
    patch.setattr(pointer, "DOUBLE_CLICK", 0.01)
    for speed, pace in SPEEDS.items():
        patch.setitem(SPEEDS, speed, Pace(pace.after_discard / 100, pace.per_card / 100))
    random, visits = Random(seed), Counter()
    async with sitting(speed=("instant", "normal")[seed % 2]) as sitter:
        app = sitter.app
        # Quit leads back to the menu.
        patch.setattr(app, "exit", app.menus.show)
        while visits.total() < (count if len(visits) >= screens else 10 * count):
            for _ in range(10):
                for _ in range(random.choice((1, 3, 10, 30))):
                    for event in _burst(random, app):
                        visits[type(app.screen).__name__] += 1
                        app.post_message(event)
                    await asyncio.sleep(0)
                await sitter.settle()
                _check(sitter)
            await _check_not_stuck(sitter)
            await _move_on(random, sitter)
    return visits
