"""Draws a `CardFace` as a picture."""

import math
from collections.abc import Iterable
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from pixeltools import Paint, Picture, Region, linear_gradient, radial_gradient, rect, stroke
from pixeltools.color import RGBA, TRANSPARENT, to_hex
from pixeltools.drawing import Layer, RecurringLayer, Shape, Snapshot, Solid, layers_for
from pixeltools.geometry import Affine, direction, intersect_bounds, is_empty
from procedural.art import patterns
from procedural.boxes import Box
from procedural.cards.artwork.easel import Design
from procedural.cards.artwork.emblems import draw_emblem, draw_monogram
from procedural.cards.card import Drawing, Guide
from procedural.cards.photos.loading import SEARCHED_SIDE, Art, PictureFile
from procedural.cards.photos.placing import (
    blurred_backdrop,
    contain,
    cover_box,
    keep_heads_in_box,
    with_bleed,
)
from procedural.cards.shapes import shape_in
from procedural.typography.font_files import FONT_SUFFIXES
from procedural.typography.lines import ALIGNMENTS
from procedural.typography.paragraphs import VALIGNS, typeset_spans
from procedural.typography.shaping import Inset, clear_font_caches

from . import geometry
from .faces import CardFace, Fill, GradientFill, PatternFill, Slot, SlotText

_RAYS = 16
_LENGTH_TOLERANCE = 0.01  # dots


def drawing_of(face: CardFace) -> Drawing:
    """Wrap a face as a Drawing, which is drawn when it is needed."""
    sources = tuple(one.source for slot in face.slots if (one := slot.image) and isinstance(one.source, Path))
    guides = tuple(Guide(slot.name, slot.box, slot.rotate) for slot in face.slots)
    return Drawing(face.design.size, partial(draw_face, face), sources=sources, guides=guides, cut=face.cut)


def draw_face(face: CardFace, width: float) -> Picture:
    """Draw a face's slots in order. `width` is how many pixels wide the card will be."""
    design = face.design.at_width(width)
    slots = face.small_slots if design.small and face.small_slots is not None else face.slots
    paper = (255, 255, 255, 255)
    if slots and (color := _paper_color(slots[0], design)):
        slots, paper = slots[1:], color
    picture = Picture(*design.size, paper)
    for slot in slots:
        is_photo = slot.image and not slot.image.read_info().is_sharp_at_any_size
        layers_of = _draw_photo_slot_cached if is_photo else _draw_slot_cached
        picture.extend(layers_of(slot, design, design.size.width / width))
    return picture


def _paper_color(slot: Slot, design: Design) -> RGBA | None:
    """Return the slot's colour, if it is nothing but one opaque colour over the whole card."""
    fill, card = slot.fill, Box(0, 0, *design.size)
    covers = geometry.extend_into_bleed(slot.box, design.size) == geometry.extend_into_bleed(
        card, design.size
    )
    if isinstance(fill, GradientFill | PatternFill) or not (fill and fill[3] == 255 and covers):
        return None
    return fill if slot == Slot(slot.name, slot.box, slot.inner, fill=fill) else None


def _draw_slot(slot: Slot, design: Design, pixel: float) -> tuple[Layer, ...]:
    """Draw a slot's shadow, fill, pictures, border and text. `pixel` is the size of a rendered pixel, in dots."""
    turn = Affine(direction(slot.rotate)).about(complex(*slot.box.centre))
    box = outer = slot.box
    if slot.shape == "rect" and not slot.rotate % 90:  # What counts is where it lies once it is turned.
        turned, back = Box.of(turn.bounds(slot.box.bounds)) if slot.rotate else slot.box, turn.inverse()
        box, outer = (
            geometry.extend_to_edges(turned, design.size, 0),
            geometry.extend_into_bleed(turned, design.size),
        )
        if slot.rotate:
            box, outer = Box.of(back.bounds(box.bounds)), Box.of(back.bounds(outer.bounds))
    shape, area = (shape_in(one, slot.shape, slot.radius) for one in (box, outer))
    if slot.is_whole_piece:
        area = rect(*(outer := geometry.extend_into_bleed(box, design.size)))
    ground = [Layer(area, _fill_paint(slot.fill, box))] if slot.fill else []
    pictures = _picture_layers(slot, design, pixel, box, area)
    border = []
    if slot.stroke and slot.stroke.width and slot.dashes:
        border = [Layer(_dashed_line(shape, slot.stroke.width, slot.dashes), Solid(slot.stroke.color))]
    elif slot.stroke and slot.stroke.width:
        line = stroke(shape, slot.stroke.width, join="miter" if slot.shape == "rect" else "round")
        border = [Layer(line if outer == box else line | (area - shape), Solid(slot.stroke.color))]
    words = _text_layers(slot, slot.words, pixel) if slot.words else []

    layers = [*ground, *pictures, *border, *words]
    if slot.shadow and layers:
        silhouette = _group_layers(ground or [*pictures, *border, *words])
        layers.insert(0, layers_for(silhouette.region, silhouette.paint, shadow=slot.shadow)[0])
    if slot.opacity < 1 and layers:
        layers = [_group_layers(layers)._replace(opacity=slot.opacity)]
    if slot.rotate:
        layers = [layer.transformed(turn) for layer in layers]
    return tuple(RecurringLayer(*layer) for layer in layers)


# A slot that is on many cards gives the very same layers each time, so that their pixels are kept.
_draw_slot_cached = lru_cache(maxsize=256)(_draw_slot)
_draw_photo_slot_cached = lru_cache(maxsize=12)(_draw_slot)


def forget_changed_fonts(changed: Iterable[Path]) -> bool:
    """Clear the caches of fonts and drawn slots, if a font is among these files. Return whether one is."""
    if has_font := any(path.suffix.lower() in FONT_SUFFIXES for path in changed):
        clear_font_caches()
        _draw_slot_cached.cache_clear()
        _draw_photo_slot_cached.cache_clear()
    return has_font


def _dashed_line(shape: Shape, width: float, dashes: tuple[float, ...]) -> Region:
    """Stroke a shape with dashes, stretched a little so that the line's ends are like the rest of it."""
    (points, is_closed), *others = shape.curves.flattened(_LENGTH_TOLERANCE)
    length, period = float(np.abs(np.diff(points, append=points[0 if is_closed else -1])).sum()), sum(dashes)
    last = 0 if is_closed else dashes[0]  # An open line ends with a dash, and a loop with a gap.
    repeats = round((length - last) / period)
    stretch = length / (repeats * period + last) if repeats > 0 and not others else 1
    cap = "butt" if all(dashes[::2]) else "round"
    return stroke(shape, width, cap=cap, join="miter", dashes=[dash * stretch for dash in dashes])


def _group_layers(layers: list[Layer]) -> Layer:
    """Merge layers into one, so that a shadow or an opacity applies to them together."""
    if len(layers) == 1:
        return layers[0]
    lefts, tops, rights, bottoms = zip(*(layer.region.bounds for layer in layers), strict=True)
    corner = complex(math.floor(min(lefts)) - 2, math.floor(min(tops)) - 2)
    inner = tuple(layer.transformed(Affine(shift=-corner)) for layer in layers)
    picture = Snapshot(max(rights) - corner.real + 2, max(bottoms) - corner.imag + 2, TRANSPARENT, inner)
    return Layer(picture.frame, picture).transformed(Affine(shift=corner))


def _fill_paint(fill: Fill, box: Box) -> Paint:
    if isinstance(fill, PatternFill):
        options = {} if fill.weight is None or fill.name in ("checks", "noise") else {"weight": fill.weight}
        start = (0, 0, _RAYS) if fill.name == "rays" else (fill.size,)
        pattern: Paint = getattr(patterns, fill.name)(*start, fill.ink, fill.paper, **options)
        return pattern.rotated(fill.angle).moved(*box.centre)
    if not isinstance(fill, GradientFill):
        return Solid(fill)
    if fill.angle is None:
        return radial_gradient((0, 0), math.sqrt(0.5), fill.colors).scaled(*box[2:]).moved(*box.centre)
    way = direction(fill.angle)
    reach = (abs(way.real) * box.width + abs(way.imag) * box.height) / 2
    return linear_gradient((-reach, 0), (reach, 0), fill.colors).rotated(fill.angle).moved(*box.centre)


def _picture_layers(slot: Slot, design: Design, pixel: float, box: Box, area: Shape) -> list[Layer]:
    if slot.image is None:
        return _placeholder_layers(slot, design, area)
    if slot.repeat is not None:
        return _repeated_layers(slot, slot.image, slot.repeat, pixel)
    art = slot.image.art(box.width * slot.zoom / pixel, box.height * slot.zoom / pixel)
    room, behind = box if slot.inner == slot.box else slot.inner, []
    if slot.fit == "stretch":
        shown = room
    elif slot.fit == "cover" or (not slot.fit and (art.is_photo or slot.focus)):
        shown = _place_cover(slot, slot.image, art, box)
        behind = blurred_backdrop(art, shown, box, design.size)
    else:
        shown = contain(art, room, pixel, (ALIGNMENTS.get(slot.align, 0.5), VALIGNS[slot.valign]))
    paint = art.paint_in(shown)
    whole = behind + ([Layer(rect(*shown), paint)] if slot.rotate else with_bleed(paint, shown, design.size))
    layers = (_clip_layer(layer, area) for layer in whole)
    return [layer for layer in layers if not is_empty(layer.region.bounds)]


def _place_cover(slot: Slot, image: PictureFile, art: Art, box: Box) -> Box:
    shown = cover_box(art, box, slot.focus, slot.zoom)
    is_the_users_own = (slot.focus and not image.is_card) or slot.zoom > 1
    if not art.is_photo or is_the_users_own:
        return shown
    searched = art if min(art.size) >= SEARCHED_SIDE else image.art(SEARCHED_SIDE, SEARCHED_SIDE)
    return keep_heads_in_box(searched, shown, box)


def crop_of(drawing: Drawing) -> tuple[PictureFile, Box] | None:
    """Return a face's first picture and the part of it that shows, in shares of its sides, if it is cropped."""
    face = drawing.draw.args[0] if isinstance(drawing.draw, partial) else None
    slot = next((slot for slot in face.slots if slot.image), None) if isinstance(face, CardFace) else None
    if not (slot and slot.image):
        return None
    box = slot.box
    art = slot.image.art(box.width, box.height)
    if not (art.is_photo or slot.focus):
        return None
    shown = _place_cover(slot, slot.image, art, box)
    left, top = (box.left - shown.left) / shown.width, (box.top - shown.top) / shown.height
    return slot.image, Box(left, top, box.width / shown.width, box.height / shown.height)


def _clip_layer(layer: Layer, area: Region) -> Layer:
    if intersect_bounds(layer.region.bounds, area.bounds) == area.bounds:
        return layer._replace(region=area)
    return layer._replace(region=layer.region & area)


def _repeated_layers(slot: Slot, image: PictureFile, count: int, pixel: float) -> list[Layer]:
    """Repeat a picture in a row, or in a column if the box is tall."""
    if not count:
        return []
    room, (width, height) = slot.inner, image.read_info().size
    is_column = room.height / height > room.width / width
    across, down = (1, count) if is_column else (count, 1)
    scale = min(room.width / across / width, room.height / down / height)
    width, height = width * scale, height * scale
    left = room.left + (room.width - across * width) * ALIGNMENTS.get(slot.align, 0.5)
    top = room.top + (room.height - down * height) * VALIGNS[slot.valign]
    art = image.art(width / pixel, height / pixel)
    boxes = [
        Box(left + x * width, top + y * height, width, height) for y in range(down) for x in range(across)
    ]
    return [Layer(rect(*box), art.paint_in(box)) for box in boxes]


def _placeholder_layers(slot: Slot, design: Design, area: Shape) -> list[Layer]:
    """Draw the monogram or the emblem of a slot that has no picture."""
    easel = design.easel()
    easel.weight *= design.unit
    if slot.monogram:
        draw_monogram(easel, design, slot.box, area, slot.monogram)
    elif slot.emblem:
        color = to_hex(slot.color[:3]) if any(slot.color[:3]) else design.theme.cool
        draw_emblem(easel, design, slot.box, area, color, slot.emblem)
    return easel.layers


@lru_cache(maxsize=256)
def _icon_inset(picture: PictureFile, pixels: float) -> Inset:
    art = picture.art(pixels, pixels)
    aspect = art.size[0] / art.size[1]
    return Inset(art.paint_in(Box(0, 0, aspect, 1)), aspect)


def _text_layers(slot: Slot, words: SlotText, pixel: float) -> list[Layer]:
    insets = {name: _icon_inset(picture, words.style.size / pixel) for name, picture in words.icons}
    text = typeset_spans(words.spans, insets, slot.inner, words.style)
    layers = text.layers(slot.color)
    if words.outline and isinstance(text.region, Shape):
        width = 2 * words.outline.width * text.size / words.style.size
        layers.insert(0, Layer(stroke(text.region, width), Solid(words.outline.color)))
    return layers
