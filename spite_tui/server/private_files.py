"""The folder that holds a host's secrets. Only its owner can read it."""

import os
import traceback
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp

from spite_tui.server import HostError
from spite_tui.storage.folders import database_file


def private_file(name: str) -> Path:
    return database_file().with_name("hosting") / name


def write_private(file: Path, text: str) -> None:
    """Replace the file whole or not at all."""
    try:
        file.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.parent.mkdir(mode=0o700, exist_ok=True)
        descriptor, part = mkstemp(dir=file.parent, suffix=".part")
        with os.fdopen(descriptor, "w", encoding="utf-8") as stream:
            stream.write(text)
            stream.flush()
            os.fsync(stream.fileno())
        Path(part).replace(file)
    except OSError as error:
        raise HostError(f"{file} cannot be written: {error.strerror}.") from error


def keep_failure(error: BaseException) -> None:
    """Keep the latest fault in a guest's session for a bug report. On the host's screen it could show a hand."""
    with suppress(HostError):
        write_private(private_file("last-failure.txt"), "".join(traceback.format_exception(error)))
