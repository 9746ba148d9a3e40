"""The `spite` command. Each subcommand imports what it needs, so `--help` loads neither Textual nor numpy."""

import sys


def main() -> None:
    try:
        # Imported here, so that Ctrl+C is quiet from the start.
        from spite_tui.cli.spite import run

        run()
    except KeyboardInterrupt:
        sys.exit(130)
