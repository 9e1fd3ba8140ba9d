"""How a back is composed: what frames its pattern, and where its medallions stand."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pixeltools import circle, ellipse, path, rect, stroke
from pixeltools.drawing import Shape
from procedural.art.flourishes import fourfold, lily, lozenge, sparkle, spoke
from procedural.art.ornaments import leaf, scalloped, symmetric
from procedural.cards.artwork.easel import Easel

from .borders import repeated, trimming_of
from .field import INNER_RADIUS, Field

_MAX_SCALE = 1.6
_GEM = 48  # the radius of the one between a pair of medallions
_NARROW_BAND = 21  # half the width of one whose trimming is as large as the border's


class BackParts(NamedTuple):
    """What there is to arrange, each centred on the origin."""

    medallion: Easel
    """With its emblem."""
    emblem: Easel
    scale: float
    """Of the medallion in the middle."""


class Arrangement(NamedTuple):
    frame: Callable[[Easel, Field, BackParts], None]
    """Draws all that lies between the pattern and the medallions."""
    scale: float
    largest_scale: float = _MAX_SCALE
    """That the medallion may grow to, for a long text."""
    is_pair: bool = False
    is_busy: bool = False
    """Whether so much lies on the pattern that it should be quiet."""


def arrangement_of(field: Field, min_scale: float = 0) -> Arrangement:
    """Return the seed's arrangement, or corner fans if that has no room for a medallion of `min_scale`."""
    chosen = field.pick(
        "arrangement",
        Arrangement(_no_frame, 1.05),
        Arrangement(_corner_fans, 1.35),
        Arrangement(_between_a_pair, 1.0, is_pair=True, is_busy=True),
        Arrangement(_carpet, 1.1, is_busy=True),
        Arrangement(_lozenge_panel, 0.95, 1.2),
        Arrangement(_oval_window, 1.05, 1.34),
        Arrangement(_sash, 1.2, is_busy=True),
        Arrangement(_arched_window, 1.1, 1.36),
    )
    if chosen.largest_scale < min(min_scale, _MAX_SCALE):
        return Arrangement(_corner_fans, chosen.scale)
    return chosen


def place_medallions(easel: Easel, field: Field, medallion: Easel, scale: float, *, is_pair: bool) -> None:
    """Add the medallion in the middle, or a pair of them along the card's length."""
    if not is_pair:
        easel.add(medallion.scaled(scale))
        return
    # Each of a pair stands between the gem in the middle and the border.
    room, distance = (field.half_length - _GEM) / 2, (field.half_length + _GEM) / 2
    fitted = medallion.scaled(min(scale, (room - 2) / _reach(medallion, field)))
    easel.add_two_way(fitted.moved(-distance, 0) if field.is_wide else fitted.moved(0, -distance))


def _reach(medallion: Easel, field: Field) -> float:
    """Return how far a medallion reaches from its centre, along the card's length."""
    _, _, right, bottom = np.max([layer.region.bounds for layer in medallion.layers], axis=0)
    return float(right if field.is_wide else bottom)


def _no_frame(easel: Easel, field: Field, parts: BackParts) -> None:
    """Draw nothing, so that the pattern runs from border to border."""


def _in_corners(field: Field, piece: Shape) -> Shape:
    """Copy a shape into all four corners. It is given for the top left one, with the origin there."""
    return fourfold(piece.moved(-field.right, -field.bottom))


def _corner_fans(easel: Easel, field: Field, parts: BackParts) -> None:
    field.inlay(easel, _in_corners(field, scalloped(circle(0, 0, 132), 20, 0.4)), weight=1.2)
    ribs = leaf(84, 17).moved(0, -38).around(5, 72).rotated(135)
    easel.fill(_in_corners(field, ribs), field.accent)
    easel.fill(_in_corners(field, circle(0, 0, 27)), field.light)


def _between_a_pair(easel: Easel, field: Field, parts: BackParts) -> None:
    _band(easel, field, field.turn, _NARROW_BAND)
    field.inlay(easel, lozenge(_GEM, _GEM), weight=1.2)
    easel.fill(sparkle(33), field.light)


def _sash(easel: Easel, field: Field, parts: BackParts) -> None:
    diagonal = math.degrees(math.atan2(field.bottom, field.right))
    _band(easel, field, field.pick("sash", -diagonal, 90 - field.turn, diagonal), 44)


def _band(easel: Easel, field: Field, degrees: float, half_width: float) -> None:
    """Draw a band through the centre, trimmed like the border."""
    reach, scale = math.hypot(field.right, field.bottom) + half_width, half_width / _NARROW_BAND
    band, trimmed = easel.blank(), easel.blank()
    field.inlay(band, rect(-reach, -half_width, 2 * reach, 2 * half_width), weight=1.3)
    half = reach / scale / 2

    def repeat(motif: Shape, pitch: float) -> Shape:
        """Repeat a motif along one half, and turn that for the other, so that it is the same upside down."""
        return repeated(motif, pitch, half).moved(half, 0).around(2)

    trimming_of(field)(trimmed, field, repeat)
    band.add(trimmed.scaled(scale))
    easel.add(band.rotated(degrees))


def _carpet(easel: Easel, field: Field, parts: BackParts) -> None:
    """Draw a quarter of the medallion in each corner, and a pendant at either end of it, as on a carpet."""
    for x in (-field.right, field.right):
        easel.add_two_way(parts.medallion.scaled(0.82).moved(x, -field.bottom))
    start, end = parts.scale * _reach(parts.medallion, field), field.half_length
    if end - start < 175:
        return
    distance = min(start + 150, (start + end) / 2 - 8)
    pendant = easel.blank()
    field.inlay(pendant, rect(-9, -distance, 18, distance))
    drop = symmetric("M 0 -92 C 14 -56 66 -44 66 8 C 66 48 30 56 0 76")
    field.inlay(pendant, drop.moved(0, -distance), weight=1.3)
    pendant.fill(lily(100).moved(0, -distance), field.accent)
    easel.add_two_way(pendant.rotated(field.turn))


def _lozenge_panel(easel: Easel, field: Field, parts: BackParts) -> None:
    across, down = field.right - 6, field.bottom - 6
    field.inlay(easel, lozenge(across, down), field.ground, 1.5)
    inner = lozenge(across, down).scaled(0.91)
    easel.fill(inner, field.deep)
    easel.fill(
        stroke(spoke(0, 900).around(36 if easel.small else 72), easel.weight * 0.6) & inner, field.soft
    )
    easel.line(inner, field.accent, 0.7)
    if not easel.small:
        side = 0.955 * np.linspace(across, 1j * down, 30)
        easel.fill(fourfold(circle(0, 0, 3.2).at(side)), field.light)


def _oval_window(easel: Easel, field: Field, parts: BackParts) -> None:
    across, down = field.right - 14, field.bottom - 14
    easel.fill(field.frame(2) - ellipse(0, 0, across - 22, down - 22), field.deep)
    easel.line(ellipse(0, 0, across, down) + ellipse(0, 0, across - 22, down - 22), field.accent)
    beads = 4 * round((across + down) / (46 if easel.small else 26))
    easel.fill(ellipse(0, 0, across - 11, down - 11).strung(circle(0, 0, 4), beads), field.light)
    tendril = path("M 14 14 C 40 8 70 8 96 16 C 122 26 112 52 96 46 C 86 42 90 30 98 32")
    easel.line(_in_corners(field, tendril + tendril.mirrored().rotated(-90)), field.accent, 0.8)
    easel.fill(_in_corners(field, lily(74).rotated(135).moved(52, 52)), field.accent)


def _arched_window(easel: Easel, field: Field, parts: BackParts) -> None:
    """Draw a pointed arch at either end, with a roundel in each spandrel."""
    across, down = (field.bottom, field.right) if field.is_wide else (field.right, field.bottom)

    def arch(inset: float) -> Shape:
        x, y = across - inset, down - 1.5 * inset
        rise = f"C {0.2 * x} {110 - y} {x} {70 - y} {x} {270 - y}"
        fall = f"C {x} {y - 70} {0.2 * x} {y - 110} 0 {y}"
        return symmetric(f"M 0 {-y} {rise} V {y - 270} {fall}").rotated(field.turn)

    easel.fill(field.frame(2) - arch(26), field.deep)
    easel.line(arch(26), field.accent, 1.6)
    easel.detail(arch(12), field.accent)
    roundel = parts.emblem.scaled(50 / INNER_RADIUS)
    roundel.line(circle(0, 0, 52), field.accent, 0.8)
    for x in (64 - field.right, field.right - 64):
        easel.add_two_way(roundel.moved(x, 64 - field.bottom))
