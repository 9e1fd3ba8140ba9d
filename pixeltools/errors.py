"""The one error type, and help with wording its messages."""

from collections.abc import Iterable


class PixeltoolsError(ValueError):
    """Something the user can fix. The message is one line: the cause, then the way out."""


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A question that offers the nearest choice, with a leading space; empty if none is near."""
    from difflib import get_close_matches

    nearest = get_close_matches(word.lower(), list(choices), n=1, cutoff=0.6)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""
