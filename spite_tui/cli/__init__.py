"""The `spite` command. It imports only what it needs: `--help` loads neither Textual nor numpy."""

import gc
import sys


def main() -> None:
    try:
        # Imported here, so that Ctrl+C is quiet from the start. Imports make no garbage.
        gc.disable()
        from spite_tui.cli.spite import run

        gc.freeze()
        gc.enable()
        run()
    except KeyboardInterrupt:
        sys.exit(130)
