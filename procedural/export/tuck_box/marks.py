"""Fold marks. They stand outside the piece, so that none is left on the box. Lengths are mm."""

import numpy as np

from pixeltools import polygon, stroke

from .fitting import BLEED, PRINTER_MARGIN, CartonPage
from .net import Fold

MARK_LENGTH = 6.0
_GAP = 0.5  # between the bleed and a mark
_STEP = 0.25


def fold_marks(sheet: CartonPage) -> list[Fold]:
    """Return two marks for each line of folds, to lay a ruler between."""
    outline = polygon([(point.real, point.imag) for point in sheet.piece.cuts[0]])
    printed = outline | stroke(outline, 2 * (BLEED + _GAP))
    marks = []
    for one_edge, other_edge in _lines_of_folds(sheet):
        points = np.linspace(one_edge, other_edge, int(abs(other_edge - one_edge) / _STEP))
        crossing = np.flatnonzero(printed.contains(points.real, points.imag))
        for outward in (points[: crossing[0]][::-1], points[crossing[-1] + 1 :]):
            mark = outward[: int(MARK_LENGTH / _STEP) + 1]
            marks.append((complex(mark[0]), complex(mark[-1])))
    return marks


def _lines_of_folds(sheet: CartonPage) -> list[Fold]:
    """Extend the folds from margin to margin. Folds that are in line share one."""
    left, top, right, bottom = sheet.page.inset(PRINTER_MARGIN).bounds
    lines = []
    for start, end in sheet.piece.folds:
        if start.real == end.real:
            lines.append((complex(start.real, top), complex(start.real, bottom)))
        else:
            y = round(start.imag, 6)
            lines.append((complex(left, y), complex(right, y)))
    return list(dict.fromkeys(lines))
