"""The command that prints a shell's completion script."""

import click
from click.shell_completion import get_completion_class

_SHELLS = ("bash", "zsh", "fish")


@click.command()
@click.argument("shell", type=click.Choice(_SHELLS, case_sensitive=False))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print a script that completes spite's commands with Tab.

    \b
    bash, in ~/.bashrc:  eval "$(spite completion bash)"
    zsh, in ~/.zshrc:    eval "$(spite completion zsh)"
    fish, once:          spite completion fish > ~/.config/fish/completions/spite.fish
    """
    script = get_completion_class(shell)
    assert script
    click.echo(script(context.find_root().command, {}, "spite", "_SPITE_COMPLETE").source())
