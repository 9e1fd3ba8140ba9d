"""Art deco fans that open away from the middle, and a sunburst."""

import math

import numpy as np

from pixeltools import circle, path, stroke
from pixeltools.drawing import Path, Shape
from pixeltools.geometry import Points
from procedural.art.flourishes import kite, lozenge, spoke
from procedural.art.motifs import Fans
from procedural.art.ornaments import leaf, polyline, scalloped, symmetric
from procedural.art.patterns import pattern
from procedural.cards.artwork.backs.field import INNER_RADIUS, Field
from procedural.cards.artwork.easel import Easel

_RIM = path("M -.5 0 A .5 .5 0 0 0 .5 0")
_SCALE = symmetric("M 0 -.5 A .5 .5 0 0 0 .5 0 A .5 .5 0 0 1 0 .5")


def draw(easel: Easel, field: Field) -> None:
    size = field.random.uniform(104, 150) * field.zoom
    field.pick("fans", _rainbows, _shells, _sunrise, _fountains)(easel, field, size)


def _rows(field: Field, across: float, down: float) -> tuple[Points, Points]:
    """Return the places of the even rows and of the odd ones, in the lower half."""
    places = field.grid(across, down)
    places = places[places.imag >= 0]
    return places + across / 2, places + 0.5j * down


def _rainbows(easel: Easel, field: Field, size: float) -> None:
    rings = 2 if easel.small else int(field.random.integers(4, 7))
    easel.fill(field.area, pattern(Fans(rings, 0.5), size, field.deep, field.ground))
    easel.fill(field.area, pattern(Fans(rings, 0.16), size, field.accent, "transparent"))
    easel.line(_RIM.scaled(size).at(np.concatenate(_rows(field, size, size))).around(2), field.accent, 1.5)


def _shells(easel: Easel, field: Field, size: float) -> None:
    """Draw ribbed scales. Those on the middle line are whole wheels."""
    even, odd = _rows(field, size, size)
    wheels, shells = even[even.imag == 0], np.concatenate([even[even.imag > 0], odd])
    ends = 0.43j * np.exp(1j * np.radians(np.linspace(-68, 68, 3 if easel.small else 7)))
    ribs = Path.of(path(f"M 0 -.4 Q 0 {end.imag - 0.26:.3f} {end.real:.3f} {end.imag:.3f}") for end in ends)
    easel.fill(_SCALE.scaled(size).at(odd).around(2), field.deep)
    easel.line(ribs.scaled(size).at(shells).around(2), field.accent, 0.55)
    easel.line(spoke(0.1, 0.43).scaled(size).around(2 * len(ends) + 2).at(wheels), field.accent, 0.55)
    easel.line(_RIM.scaled(size).at(np.concatenate([even, odd])).around(2), field.accent, 1.3)
    easel.fill(
        circle(0, 0, size * 0.05).at(np.concatenate([wheels, shells - 0.36j * size])).around(2), field.light
    )


def _sunrise(easel: Easel, field: Field, size: float) -> None:
    """Draw one great fan, whose blades end in tier upon tier of scallops."""
    count, step = 4 * round(760 / size), 0.8 * size / field.zoom
    radii = np.arange(0.6 * step, math.hypot(field.right, field.bottom) + step, step)
    for tier, radius in reversed(list(enumerate(radii))):
        edge = scalloped(circle(0, 0, radius), count, 0.42).rotated(180 / count * tier)
        places, _ = circle(0, 0, radius).along(count)
        field.inlay(easel, edge, field.deep if tier % 2 else field.ground, 1.2)
        ribs = spoke(max(radius - step, 0), radius).rotated(90).at([0], places / radius)
        easel.line(ribs.rotated(180 / count * tier), field.accent, 0.8)
        if not easel.small:
            feather = leaf(0.6 * step, radius * 1.3 / count).moved(0, 0.62 * step - radius).rotated(90)
            easel.fill(feather.at([0], places / radius).rotated(180 / count * (tier + 1)), field.soft)


def _fountains(easel: Easel, field: Field, size: float) -> None:
    """Draw a trellis of tall lozenges with a spray of jets in each."""
    down = 1.6 * size
    even, odd = _rows(field, size, down)
    middle, others = even[even.imag == 0], np.concatenate([even[even.imag > 0], odd])
    cell = lozenge(size / 2, down / 2)
    field.inlay(easel, cell.at(odd).around(2), weight=1.1)
    tips = [complex(x, 1.6 * (0.42 - abs(x))) for x in np.linspace(-0.3, 0.3, 3 if easel.small else 7)]
    spray = Path.of(polyline(np.array([-0.8j, tip]), closed=False) for tip in tips)
    easel.line(spray.scaled(size).at(others).around(2), field.accent, 0.6)
    easel.fill(circle(0, 0, 0.028).at(tips).scaled(size).at(others).around(2), field.accent)
    easel.line((cell.scaled(0.7) + cell.scaled(0.4)).at(middle), field.accent, 0.6)
    easel.fill(circle(0, -down / 2, size * 0.05).at(others).around(2), field.light)


def medallion(easel: Easel, field: Field) -> None:
    """Draw flat blades of stepped lengths, the longest up and down."""
    lengths = field.pick(
        "sunburst",
        (214, 192, 172, 156, 146, 146, 156, 170, 184),
        (208, 160, 186, 152, 176, 148, 170, 148, 178),
        (216, 200, 186, 174, 164, 157, 152, 149, 148),
    )
    step = 90 / (len(lengths) - 1)
    slope = math.tan(math.radians(step / 2))
    half_turn = [*lengths, *lengths[-2:0:-1]]

    def blades(gap: float) -> list[Shape]:
        return [
            kite(gap / slope, length - gap, length + 9 - gap, (length - gap) * slope - gap).rotated(
                step * place
            )
            for place, length in enumerate(half_turn)
        ]

    touching, parted = Path.of(blades(0)).around(2), blades(2.4)
    easel.fill(touching | stroke(touching, 12), field.deep)
    easel.fill(Path.of(parted[::2]).around(2), field.accent)
    easel.fill(Path.of(parted[1::2]).around(2), field.soft)
    easel.fill(circle(0, 0, INNER_RADIUS + 15), field.deep)
    easel.line(circle(0, 0, INNER_RADIUS + 8), field.light, 1.2)
    easel.line(circle(0, 0, INNER_RADIUS), field.accent, 0.6)


def emblem(easel: Easel, field: Field) -> None:
    """Draw two fans, back to back."""
    count, spread = field.pick("blades", 7, 5, 9), 128
    half_width = 84 * math.tan(math.radians(spread / (count - 1) / 2)) - 2.5
    blade = symmetric(f"M 0 {-88 - half_width} Q {half_width} {-88 - half_width} {half_width} -84 L 0 -16")
    easel.fill(blade.around(count, spread).around(2), field.accent)
    easel.fill(circle(0, 0, 34), field.deep)
    easel.line(circle(0, 0, 27), field.accent, 0.8)
    easel.fill(lozenge(12, 19) + lozenge(32, 5).at([-72, 72]), field.light)
