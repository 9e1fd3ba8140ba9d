"""The words beside a box's piece: how to make it, its measures, and a ruler to check the print. Lengths are mm."""

from typing import NamedTuple

from pixeltools import Picture, path, stroke
from pixeltools.drawing import Layer
from pixeltools.geometry import Affine
from procedural.boxes import Box
from procedural.typography.lines import text
from procedural.typography.paragraphs import Paragraph, paragraph

from .carton import CartonInterior
from .fitting import BLEED, PRINTER_MARGIN, CartonPage
from .marks import MARK_LENGTH

_INK = "#333333"
_SIZE, _MIN_SIZE = 3.0, 2.2
_CLEARANCE = BLEED + MARK_LENGTH + 2
_WIDEST = 180.0
_RULER = Box(0, 0, 50.8, 9)  # with its numbers
_RULER_GAP = 5.0


class AssemblyNotes(NamedTuple):
    steps: str
    facts: str


def notes_for(
    interior: CartonInterior, contents: str, thickness: float, number: int, pieces: int
) -> AssemblyNotes:
    """Write the instructions for one piece. `number` counts the pieces from 1."""
    gluing = "Glue the tab inside the far side."
    if pieces > 1:
        gluing = "Hold both pieces upright, and glue each tab inside the other."
    steps = (
        "**1. Score** along a ruler from each dashed mark to the one opposite; a tuck only between its slits.\n"
        "**2. Cut** on the solid lines, with the two slits at each tuck.\n"
        f"**3. Fold** every score, with the printing outside. {gluing}\n"
        "**4. Close** each end: the small flaps first, then the lid."
    )
    heading = "Tuck box" if pieces == 1 else f"Tuck box, piece {number} of {pieces},"
    facts = (
        f"**{heading} for {contents}**, {thickness:g} mm thick. "
        f"Inside: {interior.width:.1f} × {interior.height:.1f} × {interior.depth:.1f} mm.\n"
        "Print at 100% on card of about 250 g/m², and check this scale with a ruler."
    )
    return AssemblyNotes(steps, facts)


def place_beside(sheet: CartonPage, notes: AssemblyNotes) -> list[Layer]:
    """Set the notes above and below the piece, or else to its sides. Return nothing if they would be too small."""
    page, piece = sheet.page.inset(PRINTER_MARGIN + 1), sheet.piece.box.inset(-_CLEARANCE)
    left, top, right, bottom = page.bounds
    spare = max(page.width - _WIDEST, 0) / 2
    above = Box.of((left + spare, top, right - spare, piece.top))
    below = above._replace(top=piece.bounds[3])
    on_left = Box.of((left, max(piece.top, top), piece.left, bottom))
    on_right = on_left._replace(left=piece.bounds[2])
    return _typeset_notes(notes, above, below, "bottom") or _typeset_notes(notes, on_left, on_right, "top")


def place_alone(page: Box, notes: AssemblyNotes) -> list[Layer]:
    """Set the notes on a page of their own."""
    first, second, _ = page.inset(20).rows(1, 1, 4)
    return _typeset_notes(notes, first, second, "top")


def _typeset_notes(notes: AssemblyNotes, for_steps: Box, for_facts: Box, steps_valign: str) -> list[Layer]:
    """Set the steps and facts in their boxes, if they fit. The ruler follows the facts, along the longer side."""
    if min(for_facts.width, for_facts.height) < _RULER.height:
        return []
    is_strip = for_facts.width > for_facts.height
    if is_strip:
        for_words = for_facts._replace(width=for_facts.width - _RULER.width - _RULER_GAP)
    else:
        for_words = for_facts._replace(height=for_facts.height - _RULER.width - _RULER_GAP)
    steps, facts = _typeset(notes.steps, for_steps, steps_valign), _typeset(notes.facts, for_words, "top")
    if not (steps.fits and facts.fits):
        return []
    corner = complex(for_facts.left, for_facts.top)
    if is_strip:
        place = Affine(shift=corner + facts.width + _RULER_GAP)
    else:
        place = Affine(1j, shift=corner + complex(_RULER.height, facts.height + _RULER_GAP))
    ruler = [layer.transformed(place) for layer in _ruler()]
    return [*steps.layers(_INK), *facts.layers(_INK), *ruler]


def _typeset(words: str, box: Box, valign: str) -> Paragraph:
    return paragraph(words, *box, size=_SIZE, min_size=_MIN_SIZE, valign=valign, line_height=1.35)


def _ruler() -> tuple[Layer, ...]:
    """Draw a ruler with centimetres above its line, and inches below."""
    middle = _RULER.height / 2
    ticks = [f"M {10 * cm} {middle} v -1.6" for cm in range(6)]
    ticks += [f"M {25.4 * inch} {middle} v 1.6" for inch in range(3)]
    lines = path(f"M 0 {middle} H {_RULER.width} {' '.join(ticks)}")
    picture = Picture(1, 1).fill(stroke(lines, 0.15), _INK)
    picture.fill(text("5 cm", 25, 2.1, 2.4, font="sans", align="center"), _INK)
    picture.fill(text("2 inches", 25.4, middle + 4.3, 2.4, font="sans", align="center"), _INK)
    return picture.snapshot().layers
