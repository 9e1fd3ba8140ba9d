"""Small glazed tiles, and a sun made of them."""

import math

import numpy as np

from pixeltools import circle, path, rect, star
from pixeltools.arrays import Floats
from pixeltools.drawing import Shape
from pixeltools.geometry import Points
from procedural.art.flourishes import kite
from procedural.cards.artwork.backs.field import INNER_RADIUS, Field
from procedural.cards.artwork.easel import Easel
from procedural.cards.themes.colors import mix_colors

_PITCH = 22


def draw(easel: Easel, field: Field) -> None:
    easel.fill(field.area, field.deep)
    pitch = _PITCH * field.zoom
    field.pick("mosaic", _petals, _lozenges, _whirlpool, _crosses, _zigzags)(easel, field, pitch)


def _tile(pitch: float) -> Shape:
    return rect(-pitch * 0.42, -pitch * 0.4, pitch * 0.84, pitch * 0.8, 3)


def _rings(field: Field, pitch: float, fold: int) -> Points:
    """Return half of the places on rings about the centre. A long enough ring has a multiple of `fold`."""
    rings = []
    for radius in np.arange(0.7 * pitch, math.hypot(field.right, field.bottom) + pitch, pitch):
        room = 2 * math.pi * radius / pitch
        step = fold if room > 3 * fold else 2
        count = step * int(room / step + 0.3)
        rings.append(-1j * radius * np.exp(2j * np.pi * np.arange(count // 2) / count))
    places = np.concatenate(rings)
    is_seen = (np.abs(places.real) < field.right + pitch) & (np.abs(places.imag) < field.bottom + pitch)
    seen: Points = places[is_seen]
    return seen


def _squares(field: Field, pitch: float) -> tuple[Points, Floats, Floats]:
    """Return half of the places of a square grid, and how many tiles each is from the two axes."""
    places = field.grid(pitch)
    places = places[: len(places) // 2 + 1]
    return places, np.abs(places.real / pitch).round(), np.abs(places.imag / pitch).round()


def _lay_tiles(
    easel: Easel, field: Field, pitch: float, places: Points, band: Floats, *, is_round: bool
) -> None:
    """Draw tiles at the places, and again after a half turn. Each whole step of `band` has the next colour."""
    if field.is_pale:
        glazes = [field.metal, field.soft, field.metal, field.ground, field.ground, field.ground]
    else:
        glazes = [field.light, field.accent, field.soft, field.ground, field.ground, field.soft]
    glaze = np.floor(band).astype(int) % len(glazes)
    is_dull = field.random.random(len(places)) < 0.35
    for number, color in enumerate(glazes):
        for is_chosen, dimming in ((~is_dull, 0), (is_dull, 0.22)):
            chosen = places[(glaze == number) & is_chosen]
            tiles = _tile(pitch).at(chosen, chosen / np.abs(chosen) if is_round else 1)
            easel.fill(tiles.around(2), mix_colors(color, field.deep, dimming))


def _petals(easel: Easel, field: Field, pitch: float) -> None:
    petals = 2 * int(field.random.integers(3, 7))
    places = _rings(field, pitch, 2 * petals)
    reach = np.abs(places) - 62 * np.abs(np.cos(petals * np.angle(places * 1j) / 2))
    _lay_tiles(easel, field, pitch, places, reach / 34, is_round=True)


def _whirlpool(easel: Easel, field: Field, pitch: float) -> None:
    arms = 2 * int(field.random.integers(2, 4))
    places = _rings(field, pitch, arms)
    band = 6 * arms * np.angle(places) / (2 * np.pi) + np.abs(places) / 30
    _lay_tiles(easel, field, pitch, places, band, is_round=True)


def _lozenges(easel: Easel, field: Field, pitch: float) -> None:
    places, column, row = _squares(field, pitch)
    _lay_tiles(easel, field, pitch, places, (column + row) / 2, is_round=False)


def _from_nearest(steps: Floats, repeat: int) -> Floats:
    distance: Floats = np.abs((steps + repeat / 2) % repeat - repeat / 2)
    return distance


def _crosses(easel: Easel, field: Field, pitch: float) -> None:
    """Draw stepped diamonds, as on a kilim."""
    places, column, row = _squares(field, pitch)
    repeat = 2 * int(field.random.integers(4, 7))
    band = _from_nearest(column, repeat) + _from_nearest(row, repeat)
    _lay_tiles(easel, field, pitch, places, band, is_round=False)


def _zigzags(easel: Easel, field: Field, pitch: float) -> None:
    places, column, row = _squares(field, pitch)
    band = row + _from_nearest(column, 2 * int(field.random.integers(3, 6)))
    _lay_tiles(easel, field, pitch, places, band, is_round=False)


def _ring_of_tiles(radius: float, pitch: float) -> Shape:
    return _tile(pitch).moved(0, -radius).around(2 * int(math.pi * (radius - pitch / 4) / pitch + 0.5))


def medallion(easel: Easel, field: Field) -> None:
    """Draw a sun, whose rays are cut tiles."""
    flame = path("M -19 -131 C -22 -150 2 -150 0 -174 C 20 -156 8 -146 19 -131 Z")
    dart = path("M -17 -131 L 0 -174 L 17 -131 Z")
    first, second = field.pick(
        "sun", (dart, flame), (flame, flame), (dart, dart.scaled(0.8, 0.6, about=(0, -131)))
    )
    field.inlay(easel, circle(0, 0, 181), weight=1.1)
    easel.fill(first.around(10), field.accent)
    easel.fill(second.rotated(18).around(10), field.soft if field.is_pale else field.light)
    easel.fill(_tile(12).rotated(45).moved(0, -166).rotated(9).around(20), field.soft)
    easel.fill(_ring_of_tiles(INNER_RADIUS + 6, 13 * field.zoom), field.accent)


def emblem(easel: Easel, field: Field) -> None:
    points = field.pick("disc", 8, 6, 12)
    easel.fill(_ring_of_tiles(102, 19), field.soft)
    easel.fill(_ring_of_tiles(82, 19), field.metal)
    easel.fill(kite(16, 42, 70, 110 / points).around(points), field.light)
    easel.fill(kite(46, 64, 70, 84 / points).rotated(180 / points).around(points), field.soft)
    easel.fill(star(0, 0, 15, 12, points), field.accent)
