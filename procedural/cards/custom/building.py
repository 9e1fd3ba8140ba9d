"""From entries to cards: checking everything first, and deciding what matches what."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from pixeltools import PixeltoolsError
from pixeltools.files.reading import Embedded, open_image, open_svg
from pixeltools.parallel import in_threads

from ...sheets.tables import raise_together
from ...typography.shaping import check_characters
from ..card import MOST_CARDS, Card, Drawing
from ..easel import Design
from ..photos import is_pixel_art, is_svg
from ..sizes import DPI
from .entries import Content, Entry, Source
from .layouts import draw_custom

_LEAST_PRINT_DPI = 150


def cards_from(source: Source, name: object, design: Design, fit: str | None, pairs: bool) -> list[Card]:
    """Adds to the source's warnings, and raises all its problems together."""
    entries = [
        entry._replace(copies=entry.copies * (2 if pairs and entry.row and not entry.partner else 1))
        for entry in source.entries
        if entry.copies
    ]
    if (total := sum(entry.copies * (2 if entry.partner else 1) for entry in entries)) > MOST_CARDS:
        raise PixeltoolsError(f"{name} makes {total:,} cards, over the limit of {MOST_CARDS:,}. Split it.")
    raise_together(
        name,
        sorted(
            [
                *source.problems,
                *_text_problems(source, entries, design),
                *_picture_problems(source, entries, design, fit),
            ],
            key=_row_of,
        ),
    )
    cards = []
    for entry, match in zip(entries, _matches(entries), strict=True):
        for prefix, content in _faces(entry):
            draw = partial(draw_custom, design, content, fit, bool(prefix))
            face = Drawing(
                design.size, draw, sources=(content.image,) if isinstance(content.image, Path) else ()
            )
            cards.append(Card(content.name, face, match, entry.copies))
    return cards


def _row_of(problem: str) -> int:
    return int(problem.split()[1].rstrip(",")) if problem.startswith("Row ") else 0


def _faces(entry: Entry) -> Iterator[tuple[str, Content]]:
    """With the prefix of their columns."""
    yield "", entry.front
    if entry.partner:
        yield "pair_", entry.partner


def _text_problems(source: Source, entries: list[Entry], design: Design) -> Iterator[str]:
    for entry in entries:
        for prefix, content in _faces(entry):
            for field in ("title", "text", "corner"):
                try:
                    check_characters(getattr(content, field), design.theme.text_font)
                except PixeltoolsError as error:
                    yield f"{source.place(entry.row, prefix + field) or f'{content.name}: '}{error}"


def _picture_problems(source: Source, entries: list[Entry], design: Design, fit: str | None) -> Iterator[str]:
    places = {
        content.image: source.place(entry.row, f"{prefix}image")
        for entry in reversed(entries)
        for prefix, content in _faces(entry)
        if content.image
    }

    def resolution(path: Path | Embedded) -> float | PixeltoolsError:
        try:
            if is_svg(path):
                source.warnings.extend(f"{path.name}: {note}" for note in open_svg(str(path)).notes)
                return math.inf
            document = open_image(path)
            width, height = document.size or document.first().pixels.shape[1::-1]
            sharpness: float = (
                DPI
                * (max if fit == "contain" else min)(width / design.size.width, height / design.size.height)
                / 0.87
            )  # inside the frame
            return (
                DPI if sharpness < _LEAST_PRINT_DPI and is_pixel_art(document.first().pixels) else sharpness
            )
        except PixeltoolsError as error:
            return error

    paths = list(places)[::-1]
    for path, found in zip(paths, in_threads(resolution, paths), strict=True):
        if isinstance(found, PixeltoolsError):
            yield f"{places[path]}{str(found).replace(str(path), path.name)}"
        elif found < _LEAST_PRINT_DPI:
            source.warnings.append(
                f"{path.name} is too small to print sharply (about {found:.0f} dpi). Use a larger one."
            )


def _matches(entries: list[Entry]) -> list[str]:
    """A key for each entry. Players cannot tell identical faces apart, so entries that share one share their key."""
    leaders: dict[Content, Content] = {}

    def leader(content: Content) -> Content:
        while leaders.setdefault(content, content) != content:
            content = leaders[content]
        return content

    # Among partners, the frame's colour is decoration: 56 is 56.
    entries = [
        Entry(e.front._replace(color=""), e.partner._replace(color="")) if e.partner else e for e in entries
    ]
    for entry in entries:
        if entry.partner:
            leaders[leader(entry.front)] = leader(entry.partner if entry.partner in leaders else entry.front)
            leaders[leader(entry.partner)] = leader(entry.front)
    keys: dict[Content, str] = {}
    uses = Counter[str]()
    for entry in entries:
        if (group := leader(entry.front)) not in keys:
            uses[group.name] += 1
            keys[group] = (
                group.name if uses[group.name] == 1 else f"{group.name}  {uses[group.name]}"
            )  # No name has two spaces.
    return [keys[leader(entry.front)] for entry in entries]
