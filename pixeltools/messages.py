"""Errors and warnings that carry their way out as data, so that a page can word it without flags."""

from typing import NamedTuple


class WayOut(NamedTuple):
    option: str
    """What would help, such as "encoding"."""
    words: str
    """The part of the message that says so for the command line."""


class Message(str):
    """The text of an error or a warning. It keeps the ways out of the `sources` that it was made from.

    >>> warning = advise("it is not UTF-8.", "encoding", "Add --encoding NAME.")
    >>> Message(f"cards.csv: {warning}", warning).ways_out
    (WayOut(option='encoding', words='Add --encoding NAME.'),)
    """

    ways_out: tuple[WayOut, ...]

    def __new__(cls, text: str, *sources: object) -> "Message":
        message = super().__new__(cls, text)
        found = (way for source in sources for way in ways_out_of(source))
        message.ways_out = tuple(dict.fromkeys(way for way in found if way.words in text))
        return message

    def __str__(self) -> str:
        return self  # So `str(error)` keeps them too.


def advise(cause: str, option: str, words: str) -> Message:
    """Join a cause and its way out."""
    return Message(f"{cause} {words}".lstrip(), WayOut(option, words))


def ways_out_of(source: object) -> tuple[WayOut, ...]:
    """Return the ways out of a message or an error, or a way out itself."""
    return (source,) if isinstance(source, WayOut) else getattr(str(source), "ways_out", ())
