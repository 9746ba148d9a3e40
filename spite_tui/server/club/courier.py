"""The process that hands messages to Apprise, which is large, and whose services may hang.

It reads a `Letter` on each line, and writes a `DeliveryReport` for each, as soon as that is known.
"""

import os
import sys
from importlib.util import find_spec
from threading import Thread
from typing import TYPE_CHECKING

import msgspec

from spite_tui.server import HostError

if TYPE_CHECKING:
    from apprise import Apprise

TITLE = "Spite and Malice"
_NO_APPRISE = "Messages need Apprise. In a clone: pip install '.[notify]'"
_UNKNOWN = "Apprise knows no such address. One looks like ntfys://HOST/TOPIC or mailtos://…"


class Letter(msgspec.Struct):
    number: int
    url: str
    text: str


class DeliveryReport(msgspec.Struct):
    number: int
    fault: str | None


def service_at(url: str) -> "Apprise":
    """Nothing is sent yet. Raises HostError, which never quotes the address."""
    if find_spec("apprise") is None:
        raise HostError(_NO_APPRISE)
    # It is an optional extra.
    from apprise import Apprise, AppriseAsset

    # With a time limit, it would send from a pool of threads that a few hung services fill.
    service = Apprise(asset=AppriseAsset(service_timeout=0))
    if not (url.isprintable() and service.add(url)):
        raise HostError(_UNKNOWN)
    return service


def without_secrets(url: str) -> str:
    return " ".join(shown.partition("?")[0] for shown in service_at(url).urls(privacy=True))


def serve() -> None:
    """Until the input ends, and then at once, whatever still hangs."""
    for line in sys.stdin.buffer:
        letter = msgspec.json.decode(line, type=Letter)
        try:
            Thread(target=_deliver, args=(service_at(letter.url), letter)).start()
        except HostError as error:
            _answer(letter, str(error))
    os._exit(0)


def _deliver(service: "Apprise", letter: Letter) -> None:
    result = service.notify(letter.text, TITLE, body_format="text")
    if result:
        _answer(letter, None)
    else:
        causes = dict.fromkeys(entry.message for entry in result.logs())
        _answer(letter, " ".join(causes) or "The service refused it.")


def _answer(letter: Letter, fault: str | None) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(DeliveryReport(letter.number, fault)) + b"\n")
    sys.stdout.buffer.flush()
