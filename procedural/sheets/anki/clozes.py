"""Cloze deletions, such as `{{c1::Lima::city}}`, divided as in Anki's cloze.rs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pixeltools import PixeltoolsError

CLOZE_START = re.compile(r"\{\{c(,*+[0-9][0-9,]*+)::")
GAP = "[…]"
_MARKER = re.compile(CLOZE_START.pattern + "|}}")
_MAX_DEPTH = 10  # as in Anki


@dataclass
class Cloze:
    """A deletion, or with no numbers, the whole field around the deletions."""

    numbers: frozenset[int] = frozenset()
    parts: "list[str | Cloze]" = field(default_factory=list)
    hint: str = ""

    def card_numbers(self) -> set[int]:
        """Return the numbers in it that make a card, which 0 does not."""
        inner = (part.card_numbers() for part in self.parts if isinstance(part, Cloze))
        return set(self.numbers).union(*inner) - {0}

    def text(self, hiding: int | None = None) -> str:
        """Return its text, with a gap for each deletion that has the number."""
        if hiding in self.numbers:
            return f"[{self.hint}]" if self.hint else GAP
        return "".join(part if isinstance(part, str) else part.text(hiding) for part in self.parts)

    def answers(self, number: int) -> Iterator[str]:
        """Yield what each of that number's gaps hides."""
        if number in self.numbers:
            yield self.text()
            return
        for part in self.parts:
            if isinstance(part, Cloze):
                yield from part.answers(number)


def parse_clozes(text: str) -> Cloze:
    """Parse a field. Braces are not counted: the first `}}` closes the innermost deletion."""
    stack, start = [Cloze()], 0
    for marker in _MARKER.finditer(text):
        is_inside = len(stack) > 1
        if not (marker[1] or is_inside):
            continue
        piece, start = text[start : marker.start()], marker.end()
        if is_inside and "::" in piece:
            piece, stack[-1].hint = piece.split("::", 1)
        stack[-1].parts.append(piece)
        if not marker[1]:
            stack.pop()
        elif len(stack) > _MAX_DEPTH:
            raise PixeltoolsError(f"its clozes are nested over {_MAX_DEPTH} deep. Split the note.")
        else:
            inner = Cloze(frozenset(int(digits[:9]) for digits in marker[1].split(",") if digits))
            stack[-1].parts.append(inner)
            stack.append(inner)
    if len(stack) > 1:
        raise PixeltoolsError("a cloze is never closed. End it with }}.")
    stack[0].parts.append(text[start:])
    return stack[0]
