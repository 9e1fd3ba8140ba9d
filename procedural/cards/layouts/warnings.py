"""Warnings about slots that can be drawn, but deserve a second look."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from pixeltools.drawing import Shape, Solid
from pixeltools.errors import suggestion
from pixeltools.geometry import intersect_bounds, is_empty
from pixeltools.messages import advise
from procedural.cards.pieces import Piece
from procedural.cards.sizes import DPI, MM, Size
from procedural.sheets.columns import quote_names
from procedural.typography.paragraphs import overflows, typeset_spans
from procedural.typography.shaping import Inset

from .faces import CardFace, Slot, SlotText
from .reading import FILE_NAME, shipped_name
from .rows import LayoutData
from .templates import fold_name

_INVISIBLE = Solid((0, 0, 0, 0))


def text_warnings(slot: Slot, card: str, icons: Iterable[str]) -> Iterator[str]:
    """Warn of text that does not fit, and of a :name: that is no icon."""
    if not (words := slot.words):
        return
    if _overflows(slot.inner, words):
        points = words.style.min_size * 72 / DPI
        yield (
            f"the text of {card!r} does not fit, even at {points:.3g} pt. "
            "Shorten it, enlarge the box or lower min_size."
        )
    names = list(icons)
    for span in words.spans if names else ():
        for name in re.findall(r"(?<![^\s\d:(]):([^\W\d][\w-]*)(?=:)", span.text):
            hint = suggestion(fold_name(name), names) or " If it is one, add it under [icons]."
            yield f":{name}: is no icon, and stays text.{hint}"


@lru_cache(maxsize=20_000)
def _overflows(box: tuple[float, float, float, float], words: SlotText) -> bool:
    """Say whether text is too long for its box. It is cached, so a sheet that is read again costs only its new text."""
    return overflows(words.spans, _blank_insets(words), box[2], box[3], words.style)


def _blank_insets(words: SlotText) -> dict[str, Inset]:
    sizes = {name: picture.read_info().size for name, picture in words.icons}
    return {name: Inset(_INVISIBLE, width / height) for name, (width, height) in sizes.items()}


def cut_warnings(slot: Slot, card: str, piece: Piece) -> Iterator[str]:
    """Warn of letters that lie outside a piece's cut."""
    if not (piece.cut and slot.words):
        return
    letters = typeset_spans(slot.words.spans, _blank_insets(slot.words), slot.inner, slot.words.style).region
    if isinstance(letters, Shape):
        points = letters.rotated(slot.rotate, about=slot.box.centre).curves.flattened(1).points
        if not piece.outline().contains(points.real, points.imag).all():
            yield f'the text of {card!r} runs over the cut. Move its box in, or write box = "safe".'


def box_warnings(slot: Slot, size: Size) -> Iterator[str]:
    if not slot.rotate and is_empty(intersect_bounds(slot.box.bounds, (0, 0, *size))):
        yield f"its box lies off the {size.width / MM:.3g}x{size.height / MM:.3g}mm card. Check the file's unit."


def sharpness_warnings(face: CardFace) -> Iterator[str]:
    for slot in face.slots:
        if slot.image:
            is_whole = slot.fit == "contain" or slot.repeat is not None
            yield from slot.image.warnings(
                slot.box.width * slot.zoom, slot.box.height * slot.zoom, is_whole=is_whole
            )


def unused_column_warnings(layout: Path, sheets: list[LayoutData]) -> Iterator[str]:
    """Name the columns that a shipped layout leaves out. With one's own layout, that is one's own choice."""
    name = shipped_name(layout)
    for data in sheets:
        if name and data.unused:
            cause = f"{data.name}: the {name} layout has no place for {quote_names(data.unused)}."
            copy = f"--new {name} FOLDER" if layout.name == FILE_NAME else f"--print-layout {name}"
            words = f"Name one with --column NAME=HEADING, or change a copy from {copy}."
            yield advise(cause, "own_layout", words)
