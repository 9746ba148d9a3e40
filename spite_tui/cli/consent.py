"""A profile's questions, as a command puts them."""

import sys
from typing import TypeVar

import click

from spite_tui.profile.answers import NeedsConsent

T = TypeVar("T")


def can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def agreed_to_spoil(question: NeedsConsent[T], *, yes: bool) -> T:
    """What then follows. It returns only if the player agrees, now or with `--yes`."""
    way_back = ""
    if question.game_id is not None:
        way_back = f"`spite resume {question.game_id}` goes back to it."
    if not (yes or can_ask()):
        raise click.ClickException(f"{question.text} Add --yes to go on. {way_back}")
    if not (yes or click.confirm(f"{question.text} Go on?", err=True)):
        raise click.ClickException(f"Nothing was changed. {way_back}")
    return question.then


def agreed_to_run(question: NeedsConsent[T], *, yes: bool) -> T:
    """For a question that shows an engine's command. It returns only if the player agrees."""
    if not (yes or can_ask()):
        raise click.ClickException(f"{question.text} Add --yes to run it.")
    if not (yes or click.confirm(f"{question.text} Run it?", err=True)):
        raise click.ClickException("Nothing was run.")
    return question.then


def agreed_to_listen(question: NeedsConsent[T], *, has_engines: bool) -> T:
    command = f"spite resume {question.game_id}"
    if has_engines:
        command += " --yes"
    by_number = f"`{command}` opens it without asking."
    if not can_ask():
        raise click.ClickException(f"{question.text} {by_number}")
    if not click.confirm(f"{question.text} Open it?", err=True):
        raise click.ClickException(f"Nothing is listening. {by_number}")
    return question.then
