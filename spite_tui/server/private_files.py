"""The folder that holds a host's secrets. Only its owner can read it."""

import traceback
from contextlib import suppress
from pathlib import Path

from spite_tui.files import replacing
from spite_tui.server import HostError
from spite_tui.storage.folders import database_file


def private_folder() -> Path:
    return database_file().with_name("hosting")


def private_file(name: str) -> Path:
    return private_folder() / name


def read_private(file: Path) -> bytes | None:
    """None if there is no such file. Raises HostError."""
    try:
        return file.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise HostError(f"{file} cannot be read: {error.strerror}.") from error


def write_private(file: Path, data: bytes) -> None:
    """Replace the file whole or not at all."""
    try:
        with replacing(file) as stream:
            stream.write(data)
    except OSError as error:
        raise HostError(f"{file} cannot be written: {error.strerror}.") from error


def keep_failure(error: BaseException) -> None:
    """Keep the latest fault in a guest's screen for a bug report. Shown, it could show a hand."""
    report = "".join(traceback.format_exception(error))
    with suppress(HostError):
        write_private(private_file("last-failure.txt"), report.encode(errors="replace"))
