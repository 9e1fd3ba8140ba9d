"""The error types, and helpers for wording messages."""

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class PixeltoolsError(ValueError):
    """A `ValueError` for anything that the user can fix. The message is one line: the cause, then the way out.

    >>> import pixeltools
    >>> try:
    ...     pixeltools.load("missing.png")
    ... except pixeltools.PixeltoolsError as error:
    ...     print(error)
    missing.png: no such file. Check the name and the folder.
    """

    def lines(self) -> list[str]:
        """Return the message as lines for a terminal. An error that gathers several problems has one for each."""
        return [str(self)]


class UsageError(PixeltoolsError):
    """Options that contradict each other, or cannot be understood. A command exits with status 2."""


@contextmanager
def file_errors() -> Iterator[None]:
    """Turn any OSError that the block lets through into a one-line `PixeltoolsError`."""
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


def damaged(cause: str) -> PixeltoolsError:
    """Make the error for a damaged file."""
    return PixeltoolsError(f"the file is damaged: {cause}. Get a fresh copy, or export it again.")


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Return " Did you mean …?" with the nearest choice, or "" if none is near."""
    from difflib import get_close_matches  # Only errors pay for this import.

    nearest = get_close_matches(word.lower(), list(choices), n=1, cutoff=0.6)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""


def series(words: Iterable[str], conjunction: str = "and") -> str:
    """Join one or more words, as in "red, green and blue"."""
    *most, last = words
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def counted(number: int, noun: str) -> str:
    """Write a number with its noun, as in "1 file" or "1,200 files"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def check_name_length(path: str | os.PathLike[str]) -> None:
    """Raise OSError if a name is too long. From Python 3.14, `Path.is_file` reports that as a missing file."""
    try:
        os.stat(path)
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.ENAMETOOLONG:
            raise


def check_version(written: object, current: int, kind: str) -> None:
    """Refuse a file's version unless it is the current one, with or without quotes."""
    text = str(written).strip().removesuffix(".0")
    if text.isdecimal() and len(text) < 9 and int(text) > current:
        raise PixeltoolsError(f"this pixeltools reads {kind} version {current}, not {text}. Upgrade it.")
    if text != str(current):
        raise PixeltoolsError(f"{written!r} is not a version of the {kind} format. Write {current}.")
