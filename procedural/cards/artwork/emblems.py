"""A seeded emblem, for a game card that has no picture yet."""

from pixeltools import Paint, circle, path, star
from pixeltools.drawing import Shape
from procedural.art.choices import one_of
from procedural.art.ornaments import leaf, scalloped, symmetric
from procedural.art.patterns import rays
from procedural.boxes import Box
from procedural.cards.themes.colors import mix_colors
from procedural.typography.paragraphs import fit_text

from .easel import Design, Easel

_MONOGRAM_COLORS = ("#9e1f2e", "#26356e", "#1d5c4a", "#5b2a6e", "#a2501a", "#17606f", "#7a2850", "#4d5a1e")
_GROUNDS = (
    symmetric("M 0 -96 Q 40 -78 84 -86 C 92 10 64 66 0 102"),  # a shield
    star(0, 0, 100, 100, 3),
    star(0, 0, 108, 100, 2),
    scalloped(circle(0, 0, 90), 14),
    star(0, 0, 106, 82, 8),
    circle(0, 0, 96),
)
_CHARGES = (
    path("M 14 -54 L -30 8 H -4 L -14 54 L 30 -12 H 4 Z"),  # lightning
    symmetric("M 0 -52 C 10 -24 34 -8 34 16 C 34 38 18 50 0 50"),  # a drop
    path("M 16 -46 A 48 48 0 1 0 46 16 A 37 37 0 0 1 16 -46 Z"),  # the moon
    symmetric("M 0 -42 L 17 -8 L 44 -30 L 35 32 H 0"),  # a crown
    symmetric("M 0 -46 H 8 V -34 H 18 V -46 H 34 V -18 L 24 -10 L 30 44 H 10 V 24 Q 10 12 0 12"),  # a tower
    symmetric("M 0 -56 L 22 -22 H 11 L 34 10 H 18 L 42 38 H 7 V 52 H 0"),  # a fir
    symmetric("M 0 -34 H 26 L 48 -10 L 0 46"),  # a gem
    symmetric("M 0 -58 L 9 -44 V 18 H 26 V 28 H 5 V 46 H 9 V 56 H 0"),  # a sword
    # a flame
    path("M 4 -56 C 40 -20 46 50 0 50 C -40 50 -44 6 -22 -18 C -20 -6 -14 0 -10 0 C -14 -20 -6 -42 4 -56 Z"),
    star(0, 0, 54, 23, 5),
    leaf(52, 30).around(6),
)


def draw_emblem(easel: Easel, design: Design, box: Box, window: Shape, color: str, name: str) -> None:
    """Fill `window` with a sunburst and a winged badge, which follow the seed and the name."""
    theme, random = design.theme, design.random(f"emblem of {name}")
    easel.fill(window, _sunburst(design, box, color, 2 * int(random.integers(6, 15)), 0.72, 0.16))
    badge = easel.blank()
    badge.weight *= 0.6
    ground = one_of(random, _GROUNDS)
    length, lift = random.uniform(150, 180), random.uniform(52, 76)
    for feather in reversed(range(int(random.integers(3, 6)))):
        badge.shape(leaf(length - 12 * feather, 44).rotated(lift + 15 * feather).paired(), theme.light)
    badge.shape(ground, design.washed(theme.gold))
    badge.shape(ground.scaled(0.84), design.washed(color))
    badge.shape(one_of(random, _CHARGES).scaled(0.95), theme.light)
    easel.add(badge.scaled(min(box.width / 400, box.height / 262)).moved(*box.centre))


def draw_monogram(easel: Easel, design: Design, box: Box, window: Shape, name: str) -> None:
    """Draw initials in a medallion. Colour and ornament follow the whole name, to tell equal initials apart."""
    theme, random = design.theme, design.random(f"monogram of {name}")
    color = one_of(random, _MONOGRAM_COLORS)
    easel.fill(window, _sunburst(design, box, color, 2 * int(random.integers(6, 18)), 0.75, 0.18))
    badge = easel.blank()
    badge.shape(scalloped(circle(0, 0, 236), int(random.integers(12, 30))), design.washed(theme.gold))
    badge.shape(circle(0, 0, 212), design.washed(color))
    badge.write(
        fit_text(_initials(name), Box(-165, -115, 330, 230), 220, theme.title_font),
        color if theme.wash else theme.light,
    )
    easel.add(badge.scaled(min(box.width, box.height) / 600).moved(*box.centre))


def _sunburst(design: Design, box: Box, color: str, count: int, paleness: float, strength: float) -> Paint:
    """Return rays on a tint of a colour. `paleness` makes the tint, and `strength` mixes the colour back in."""
    sky = design.washed(mix_colors(color, design.theme.light, paleness))
    return rays(*box.centre, count, mix_colors(sky, design.washed(color), strength), sky)


def _initials(name: str) -> str:
    """Return the initials of the first word and the last. A number keeps its last three digits."""
    words = [word for word in name.replace("(", " ").replace(")", " ").split() if word[0].isalnum()] or [name]
    ends = words if len(words) == 1 else [words[0], words[-1]]
    return "".join(word[-3:] if word.isdecimal() else word[0].upper() for word in ends)
