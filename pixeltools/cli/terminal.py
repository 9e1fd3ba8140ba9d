"""Messages, swatches and progress bars. All but results go to standard error."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from pixeltools.errors import PixeltoolsError

LOCATION_NOTE = "note: the GPS position is left out of {}; --keep-location keeps it."


def say(message: str) -> None:
    """Print to standard error as one line, escaping any control characters in a file name."""
    if sys.stderr:
        with suppress(OSError):  # With nowhere to complain, the exit status must do.
            print(re.sub(r"[\x00-\x1f\x7f]", lambda found: repr(found[0])[1:-1], message), file=sys.stderr)


def report(error: PixeltoolsError) -> None:
    for line in error.lines():
        say(f"pixeltools: {line}")


def warn(messages: Sequence[str], about: object = None) -> None:
    for message in messages:
        say(f"warning: {about}: {message}" if about else f"warning: {message}")


def percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}"


def swatch(color: Sequence[int]) -> str:
    """Return a block of colour and a space, or nothing where standard output cannot show it."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return ""
    return "\x1b[48;2;{};{};{}m    \x1b[0m ".format(*color)


@contextmanager
def progress_bar(total: int, unit: str, quiet: bool) -> Iterator[Callable[..., object]]:
    """Show a bar on a terminal, and yield a function to call after each step."""
    if quiet or not sys.stderr or not sys.stderr.isatty():
        yield lambda *_: None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its thread would make forking unsafe.
    with tqdm(total=total, unit=unit, leave=False) as bar:
        yield lambda *_: bar.update()
