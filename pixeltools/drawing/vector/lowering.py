"""From regions and paints to the items of a vector file. Only what has no curves becomes pixels."""

import math
from dataclasses import dataclass, replace

import numpy as np

from pixeltools.arrays.pixels import unpack_rgba
from pixeltools.color.parsing import RGBA, TRANSPARENT
from pixeltools.drawing.effects import Blurred
from pixeltools.drawing.layers import Layer
from pixeltools.drawing.paints.gradients import ColorRamp, LinearGradient, Pattern, RadialGradient
from pixeltools.drawing.paints.image_paints import ImagePaint
from pixeltools.drawing.paints.paint import Paint, PlacedPaint, Solid
from pixeltools.drawing.paints.svg_paints import SvgPaint
from pixeltools.drawing.picture import Picture
from pixeltools.drawing.shapes.boundaries import enclosing_curves
from pixeltools.drawing.shapes.paths import Path, Shape
from pixeltools.drawing.shapes.primitives import Rectangle
from pixeltools.drawing.shapes.region import Combination, PlacedRegion, Region
from pixeltools.drawing.shapes.strokes import Stroke
from pixeltools.drawing.snapshot import Snapshot
from pixeltools.geometry.affine import Affine, Bounds, expand_bounds, intersect_bounds, is_empty, longer_side
from pixeltools.geometry.curves import Curves

from .items import Bitmap, Blur, Group, Item, Page, PaintedPath, PlacedCurves, PlacedGradient

_MAX_REPEATS = 2000  # of a pattern, across what it fills
_SPARE_DETAIL = 2  # A photo keeps up to this many times the pixels that the page asks for.
_PIXELS_PER_BLUR = 4
_CRISP_SIDE = 2048  # pixels
_IDENTITY = Affine()


def to_vector_page(picture: Snapshot, detail: float, *, can_blur: bool) -> Page:
    """Convert a picture to what SVG and PDF can draw. What must become an image gets `detail` pixels a unit."""
    lowering = _Lowering((0, 0, picture.width, picture.height), detail, can_blur)
    return Page(picture.width, picture.height, lowering.picture(picture, _IDENTITY))


@dataclass(frozen=True)
class _Lowering:
    window: Bounds
    """The part of the page that can show."""
    detail: float
    can_blur: bool

    def picture(self, picture: Snapshot, affine: Affine) -> list[Item]:
        items = self._paint_region(picture.frame, affine, picture.background)
        for layer in picture.layers:
            items += self._layer(layer.transformed(affine))
        if any(layer.blend != "normal" for layer in picture.layers):
            return [Group(items, isolated=True)]
        return items

    def _layer(self, layer: Layer) -> list[Item]:
        window = intersect_bounds(layer.region.bounds, self.window)
        if is_empty(window) or not layer.opacity:
            return []
        items = replace(self, window=window)._fill(layer.region, layer.paint)
        if not (layer.has_effects and items):
            return items
        return [Group(items, opacity=layer.opacity, blend=layer.blend)]

    def _fill(self, region: Region, paint: Paint) -> list[Item]:
        paint, affine = (paint.paint, paint.affine) if isinstance(paint, PlacedPaint) else (paint, _IDENTITY)
        match paint:
            case Solid(color):
                return self._paint_region(region, _IDENTITY, color)
            case LinearGradient() | RadialGradient():
                return self._paint_region(region, _IDENTITY, PlacedGradient(_extend_ends(paint), affine))
            case Blurred() if self.can_blur and affine.keeps_angles:
                return self._blur(paint, affine)
            case Blurred():  # Its region only says how far the blur reaches.
                radius = paint.radius / affine.inverse().stretch
                return self._rasterize(paint, affine, min(self.detail, _PIXELS_PER_BLUR / max(radius, 1e-9)))
        return self._clip(self._fill_window(paint, affine), region, _IDENTITY)

    def _fill_window(self, paint: Paint, affine: Affine) -> list[Item]:
        """Fill the whole window with the paint."""
        match paint:
            case Snapshot():
                inner = replace(self, window=intersect_bounds(self.window, affine.bounds(paint.frame.bounds)))
                return inner._clip(inner.picture(paint, affine), paint.frame, affine)
            case ImagePaint():
                return self._image(paint, affine)
            case Pattern():
                return self._pattern(paint, affine)
            case SvgPaint(image):
                from .svg_art import svg_to_snapshot  # Slow to import.

                if scene := svg_to_snapshot(image):
                    return self._fill_window(scene, affine)
        return self._rasterize(paint, affine, self.detail)

    def _paint_region(self, region: Region, affine: Affine, paint: RGBA | PlacedGradient) -> list[Item]:
        if is_empty(intersect_bounds(affine.bounds(region.bounds), self.window)):
            return []
        alpha = None if isinstance(paint, PlacedGradient) else paint[3]
        if alpha == 0:
            return []
        match region:
            case PlacedRegion(inner, own):
                return self._paint_region(inner, affine.after(own), paint)
            case Stroke(chains, stroke) if not isinstance(paint, PlacedGradient) and not region.tight_loops:
                return [PaintedPath(PlacedCurves(chains.as_curves(), affine), paint, stroke)]
            case Combination("&", (first, *others)):
                items = self._paint_region(first, affine, paint)
                for other in others:
                    items = self._clip(items, other, affine)
                return items
            # Lines stay lines, as long as their overlaps cannot be seen.
            case Combination("|", parts) if len(parts) == 1 or (alpha == 255 and any(map(_is_stroke, parts))):
                return [item for part in parts for item in self._paint_region(part, affine, paint)]
        placed = self._curves_of(region, affine)
        return [PaintedPath(placed, paint)] if placed.curves else []

    def _curves_of(self, region: Region, affine: Affine) -> PlacedCurves:
        if isinstance(region, PlacedRegion):
            return self._curves_of(region.region, affine.after(region.affine))
        window = affine.inverse().bounds(_add_margin(self.window))
        return PlacedCurves(enclosing_curves(region, window), affine)

    def _clip(self, items: list[Item], region: Region, affine: Affine) -> list[Item]:
        if not items or not (clip := self._curves_of(region, affine)).curves:
            return []
        return [Group(items, clip)]

    def _pattern(self, pattern: Pattern, affine: Affine) -> list[Item]:
        bounds = affine.inverse().bounds(self.window)
        is_too_fine = pattern.motif.repeats and longer_side(bounds) > _MAX_REPEATS
        if is_too_fine or (pieces := pattern.motif.ink(bounds)) is None:
            return self._rasterize(pattern, affine, self.detail)
        paper, ink = pattern.ramp.colors
        sheet: Shape = Rectangle(_add_margin(bounds))
        if ink[3] < 255 and paper[3]:  # The paper must not show through it, so it gets holes.
            holes = [piece.curves.clockwise().reversed() for piece in pieces]
            sheet = Path(Curves.of([sheet.curves, *holes]))
        items = self._paint_region(sheet, affine, paper)
        for piece in pieces:
            items += self._paint_region(piece, affine, ink)
        return items

    def _blur(self, blurred: Blurred, affine: Affine) -> list[Item]:
        reach = expand_bounds(self.window, blurred.reach * affine.stretch)
        items = replace(self, window=reach)._layer(Layer(blurred.region, blurred.paint).transformed(affine))
        if not items:
            return []
        return [Group(items, blur=Blur(blurred.radius * affine.stretch, blurred.tint, reach))]

    def _image(self, paint: ImagePaint, affine: Affine) -> list[Item]:
        """Embed the part of an image that shows."""
        height, width = paint.codes.shape
        seen = intersect_bounds(expand_bounds(affine.inverse().bounds(self.window), 2), (0, 0, width, height))
        if is_empty(seen):
            return []
        left, top, right, bottom = int(seen[0]), int(seen[1]), math.ceil(seen[2]), math.ceil(seen[3])
        part = replace(paint, codes=np.ascontiguousarray(paint.codes[top:bottom, left:right]))
        share = min(_SPARE_DETAIL * self.detail * affine.stretch, 1)
        codes = part.at_size(math.ceil((right - left) * share), math.ceil((bottom - top) * share))
        if not paint.smooth:  # Some viewers smooth every image, which then only softens the pixels' edges.
            times = max(int(self.detail / affine.inverse().stretch), 1)
            times = min(times, max(_CRISP_SIDE // max(codes.shape), 1))
            codes = codes.repeat(times, axis=0).repeat(times, axis=1)
        return [
            Bitmap(unpack_rgba(codes), affine.after(Affine.onto((left, top, right, bottom))), paint.smooth)
        ]

    def _rasterize(self, paint: Paint, affine: Affine, detail: float) -> list[Item]:
        left, top, right, bottom = self.window
        width, height = math.ceil((right - left) * detail), math.ceil((bottom - top) * detail)
        place = Affine.onto(self.window)
        view = Affine.onto((0, 0, width, height)).after(place.inverse())
        everything = Rectangle(expand_bounds(self.window, longer_side(self.window)))
        picture = Picture(1, 1, TRANSPARENT).fill(everything, paint.transformed(affine))
        return [Bitmap(picture.render_window(view, width, height), place)]


def _add_margin(window: Bounds) -> Bounds:
    """Widen a window a little, so that no edge that it cuts is anti-aliased into view."""
    return expand_bounds(window, longer_side(window) / 200)


def _extend_ends(gradient: LinearGradient | RadialGradient) -> LinearGradient | RadialGradient:
    """Lengthen a gradient without changing its look: viewers lose a sudden change of colour at its very end."""
    places, colors = gradient.ramp.places, gradient.ramp.colors
    if places.count(0) < 2 and places.count(1) < 2:
        return gradient
    if isinstance(gradient, RadialGradient):
        ramp = ColorRamp(tuple(place / 1.1 for place in places), colors)
        return replace(gradient, radius=1.1 * gradient.radius, ramp=ramp)
    spare = (gradient.end - gradient.start) / 10
    ramp = ColorRamp(tuple((place + 0.1) / 1.2 for place in places), colors)
    return LinearGradient(gradient.start - spare, gradient.end + spare, ramp)


def _is_stroke(region: Region) -> bool:
    return isinstance(region.region if isinstance(region, PlacedRegion) else region, Stroke)
