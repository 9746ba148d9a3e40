"""The page's files. They are read once, so no request ever names a path on the disk."""

import gzip
import hashlib
from importlib.resources import files
from pathlib import PurePosixPath
from typing import NamedTuple

_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_PAGES = {"index.html": "/", "lines.html": "/lines"}
_FROM_TEXTUAL_SERVE = ("js/textual.js", "css/xterm.css")


class PageFile(NamedTuple):
    content_type: str
    data: bytes
    gzipped: bytes
    etag: str


def page_files() -> dict[str, PageFile]:
    """By the path of their address."""
    own = list((files(__package__) / "page").iterdir())
    borrowed = [files("textual_serve") / "static" / name for name in _FROM_TEXTUAL_SERVE]
    served = {}
    for file in own + borrowed:
        if content_type := _TYPES.get(PurePosixPath(file.name).suffix):
            data = file.read_bytes()
            served[_PAGES.get(file.name, f"/{file.name}")] = PageFile(
                content_type=content_type,
                data=data,
                gzipped=gzip.compress(data, compresslevel=6),
                etag=hashlib.sha256(data).hexdigest()[:16],
            )
    return served
