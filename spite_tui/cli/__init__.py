"""The `spite` command. It imports only what it needs: `--help` loads neither Textual nor numpy."""

import gc
import sys
from threading import Timer

_SECONDS_OF_START_UP = 1


def main() -> None:
    try:
        _postpone_collection()
        # Imported here, so that Ctrl+C is quiet from the start.
        from spite_tui.cli.spite import run

        run()
    except KeyboardInterrupt:
        sys.exit(130)


def _postpone_collection() -> None:
    """Start-up makes many objects and no garbage, so the collector never needs to see them."""

    def begin() -> None:
        gc.freeze()
        gc.enable()

    gc.disable()
    timer = Timer(_SECONDS_OF_START_UP, begin)
    timer.daemon = True
    timer.start()
