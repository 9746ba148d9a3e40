"""Writing a file so that a crash, a full disk or a second writer never leaves half of one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(file: Path, *, private: bool = True, must_be_new: bool = False) -> Iterator[BinaryIO]:
    """A stream whose bytes take the file's place once all of them are on the disk.

    Only its owner can read a private file. A link is followed, and missing folders are made.
    Raises OSError, with the file left as it was.
    """
    file = Path(os.path.realpath(file))
    make_private_folder(file.parent)
    part = file.with_name(f"{os.urandom(6).hex()}.part")
    mode = 0o600 if private else 0o666
    try:
        with open(part, "xb", opener=partial(os.open, mode=mode)) as stream:
            yield stream
            stream.flush()
            # Or a power cut could leave the new name on an empty file.
            os.fsync(stream.fileno())
        if must_be_new:
            # Claims the name, as a hard link would. A memory stick may have no links.
            file.touch(mode, exist_ok=False)
        part.replace(file)
    finally:
        part.unlink(missing_ok=True)


def make_private_folder(folder: Path) -> None:
    """Make the folder, and any that are missing above it, for their owner alone."""
    if folder.is_dir():
        return
    for level in (*reversed(folder.parents), folder):
        if not level.is_dir():
            level.mkdir(mode=0o700, exist_ok=True)
