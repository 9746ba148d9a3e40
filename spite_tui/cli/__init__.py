"""The `spite` command. Each subcommand imports what it needs, so `--help` loads neither Textual nor numpy."""

import gc
import sys


def main() -> None:
    try:
        # Imported here, so that Ctrl+C is quiet from the start. Imports make no garbage worth looking for.
        gc.disable()
        from spite_tui.cli.spite import run

        gc.freeze()
        gc.enable()
        run()
    except KeyboardInterrupt:
        sys.exit(130)
