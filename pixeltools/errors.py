"""The error types, and help with wording its messages."""

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class PixeltoolsError(ValueError):
    """Something the user can fix. The message is one line: the cause, then the way out.

    >>> import pixeltools
    >>> try:
    ...     pixeltools.load("missing.png")
    ... except pixeltools.PixeltoolsError as error:
    ...     print(error)
    missing.png: no such file. Check the name and the folder.
    """

    def lines(self) -> list[str]:
        """For a terminal. An error that gathers several problems has a line for each."""
        return [str(self)]


class UsageError(PixeltoolsError):
    """What was asked contradicts itself. A command exits with status 2."""


@contextmanager
def file_errors() -> Iterator[None]:
    """Turns what the file system refuses, and nothing nearer has explained, into one line."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = error.strerror or str(error)
        if error.filename is None:
            raise PixeltoolsError(
                f"cannot go on: {cause}. Check the disk, and where the output goes."
            ) from None
        raise PixeltoolsError(
            f"cannot use {error.filename}: {cause}. Check the name and its permissions."
        ) from None


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A question that offers the nearest choice, with a leading space; empty if none is near."""
    from difflib import get_close_matches

    nearest = get_close_matches(word.lower(), list(choices), n=1, cutoff=0.6)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""


def series(words: Iterable[str], conjunction: str = "and") -> str:
    """Such as "red, green and blue". There must be at least one word."""
    *most, last = words
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def check_name_length(path: str | os.PathLike[str]) -> None:
    """From Python 3.14, `Path.is_file` hides this cause, and the file would seem merely missing."""
    try:
        os.stat(path)
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.ENAMETOOLONG:
            raise


def check_version(written: object, current: int, kind: str) -> None:
    """Refuses a file's version unless it is the current one, with or without quotes."""
    text = str(written).strip().removesuffix(".0")
    if text.isdecimal() and len(text) < 9 and int(text) > current:
        raise PixeltoolsError(f"this pixeltools reads {kind} version {current}, not {text}. Upgrade it.")
    if text != str(current):
        raise PixeltoolsError(f"{written!r} is not a version of the {kind} format. Write {current}.")
