"""Reads a box's cuts and fold marks from a PDF, scores it as the instructions say, and finds its faces. In mm."""

import ctypes
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as raw
from PIL import Image, ImageDraw
from skimage import measure

MM = 72 / 25.4


class Rectangle(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self):
        return self.right - self.left

    @property
    def height(self):
        return self.bottom - self.top


class Print(NamedTuple):
    size: tuple
    outline: np.ndarray
    slits: list
    marks: list

    @property
    def upright_folds(self):
        return self._folds(0)

    @property
    def level_folds(self):
        return self._folds(1)

    def _folds(self, axis):
        places = sorted(round(mark[0, axis], 3) for mark in self.marks if np.ptp(mark[:, axis]) < 1e-3)
        assert places[::2] == places[1::2], "each mark has one opposite"
        return places[::2]

    def spans_at(self, *, x=None, y=None):
        """Where a line runs within the outline, as pairs of ends."""
        axis, at = (0, x) if y is None else (1, y)
        starts, ends = self.outline[:-1], self.outline[1:]
        crosses = (starts[:, axis] < at) != (ends[:, axis] < at)
        starts, ends = starts[crosses], ends[crosses]
        share = (at - starts[:, axis]) / (ends - starts)[:, axis]
        return np.sort(starts[:, 1 - axis] + share * (ends - starts)[:, 1 - axis]).reshape(-1, 2)

    def mask(self, fine):
        """With so many pixels a mm."""
        image = Image.new("1", [int(np.ceil(side * fine)) for side in self.size])
        ImageDraw.Draw(image).polygon((self.outline * fine - 0.5).ravel().tolist(), 1)
        return np.asarray(image)

    def holds(self, points):
        return measure.points_in_poly(points, self.outline)


def prints_in(path):
    """One for each page that has cuts."""
    found = []
    for page in pypdfium2.PdfDocument(str(path)):
        solid, dashed = [], []
        for one in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1):
            lines = dashed if raw.FPDFPageObj_GetDashCount(one.raw) else solid
            lines += _lines(one.raw, page.get_height())
        if solid:
            outline, *slits = sorted(solid, key=len, reverse=True)
            found.append(Print(tuple(side / MM for side in page.get_size()), outline, slits, dashed))
    return found


def _lines(path, page_height):
    lines, x, y = [], ctypes.c_float(), ctypes.c_float()
    for number in range(raw.FPDFPath_CountSegments(path)):
        segment = raw.FPDFPath_GetPathSegment(path, number)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO:
            lines.append([])
        lines[-1].append((x.value / MM, (page_height - y.value) / MM))
    return [np.array(line) for line in lines]


class Wall(NamedTuple):
    page: int
    sheet: Print
    area: Rectangle

    def beyond(self, way, distance):
        """The y that lies so far past its top (-1) or its bottom (1)."""
        return (self.area.top if way < 0 else self.area.bottom) + way * distance

    def reach(self, way):
        """How far a flap stands out from the middle of its top or bottom. A notch is negative."""
        (span,) = self.sheet.spans_at(x=(self.area.left + self.area.right) / 2)
        return way * (span[int(way > 0)] - self.beyond(way, 0))

    def flap_at(self, way, distance):
        """Its flap's two edges at that distance, from the wall's left."""
        spans = self.sheet.spans_at(y=self.beyond(way, distance)) - self.area.left
        (own,) = (span for span in spans if span[0] < self.area.width / 2 < span[1])
        return own

    def lid(self, way):
        """From the hinge to the next fold."""
        return min(gap for y in self.sheet.level_folds if (gap := way * (y - self.beyond(way, 0))) > 0)


def walls_of(prints):
    """In the order in which gluing each tab under the next free edge joins them."""
    walls = []
    for page, sheet in enumerate(prints):
        xs = [sheet.outline[:, 0].min(), *sheet.upright_folds]
        top, bottom = max(pairwise(sheet.level_folds), key=_walls_between(sheet))
        walls += [Wall(page, sheet, Rectangle(left, top, right, bottom)) for left, right in pairwise(xs)]
    return walls


def _walls_between(sheet):
    """The row of walls is the widest band of the piece."""
    return lambda ys: np.ptp(sheet.spans_at(y=sum(ys) / 2))


def faces_of(path, fine):
    """The six faces of the closed box, each as someone sees it who tips or turns the box to look at it."""
    _, front, _, rear = walls = walls_of(prints_in(path))
    pages = [page.render(fine / MM).to_pil() for page in pypdfium2.PdfDocument(str(path))]

    def cut(wall, area):
        return pages[wall.page].crop([round(edge * fine) for edge in area])

    faces = {
        name: cut(wall, wall.area)
        for name, wall in zip(("left", "front", "right", "rear"), walls, strict=True)
    }
    for name, way in (("top", -1), ("bottom", 1)):
        hinge = max(front, rear, key=lambda wall: wall.reach(way))
        top, bottom = sorted((hinge.beyond(way, 0), hinge.beyond(way, hinge.lid(way))))
        # A lid that hangs on the rear is seen from its other edge.
        faces[name] = cut(hinge, hinge.area._replace(top=top, bottom=bottom)).rotate(180 * (hinge is rear))
    return faces
