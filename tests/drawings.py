"""One small picture for each kind of region, paint and effect."""

import numpy as np

import pixeltools as px
import procedural
from pixeltools import Picture, Shadow, circle, rect, star, stroke
from procedural.art.motifs import Fans
from procedural.art.patterns import lattice, pattern

SIDE = 120
DISC = circle(60, 60, 52)
ZIGZAG = [(15, 100), (40, 20), (70, 95), (105, 30)]
PHOTO = np.dstack([*np.mgrid[0:240:6, 0:240:4], np.full((40, 60), 90)]).astype(np.uint8)
CUT_OUT = Picture(60, 60, "transparent").fill(star(30, 30, 28), "gold").render(2)


def wavy(x, y):
    return np.sin(x / 9) * 14 + 60 < y


def rainbow(x, y):
    return 2 * x, 2 * y, 128


def _tile():
    return Picture(50, 50, "navy").fill(circle(40, 40, 25), "gold").fill(star(15, 15, 12), "#ff000080")


REGIONS = {
    "rounded": rect(10, 20, 100, 70, 22).rotated(12, about=(60, 60)),
    "ellipse": px.ellipse(60, 60, 50, 22).mirrored(x=55),
    "crossing": px.polygon([(10, 10), (110, 110), (110, 10), (10, 110)]) | circle(30, 60, 18),
    "sector": px.sector(60, 60, 50, 30, 300),
    "moon": DISC - circle(80, 50, 42) - px.half_plane(0, 100, 90),
    "half": px.half_plane(60, 60, 30),
    "nested": ((DISC - star(60, 60, 45)) | circle(60, 60, 9)) & rect(20, 0, 90, 120),
    "mask": px.mask(np.indices((8, 8)).sum(axis=0) % 3 > 0).scaled(13).moved(8, 8),
    "where": px.where(wavy),
    "text": procedural.text("Ag8", 6, 80, 58),
    "round line": stroke(ZIGZAG, 12) | stroke([(100, 100)], 16),
    "mitred": stroke(ZIGZAG[:3], 10, cap="square", join="miter")
    | stroke("M 80 20 h 25 v 25", 9, join="miter"),
    "dashed": stroke(circle(0, 0, 1).scaled(45).moved(60, 60), 9, cap="butt", dashes=(14, 7)),
    "dotted": stroke("M 12 60 Q 60 -20 108 100", 8, dashes=(0, 14)).scaled(1, 1.1),
    "outline": px.outline(circle(45, 60, 30) | rect(50, 35, 55, 50), 6, join="bevel"),
    "offset": px.offset(star(60, 62, 42), 9) - px.offset(star(60, 62, 42), -5),
    "closed hole": px.offset(circle(60, 60, 25) - circle(60, 60, 4), 14) | px.outline(circle(20, 20, 3), 20),
    "endless outline": px.outline(px.where(wavy), 7),
}
PAINTS = {
    "linear": px.linear_gradient(
        (20, 10), (100, 90), [(0.1, "red"), (0.5, "gold"), (0.5, "teal"), (1, "navy")]
    ),
    "radial": px.radial_gradient((0, 0), 30, ["white", "purple"]).scaled(2, 1).rotated(30).moved(60, 60),
    "fading": px.linear_gradient((10, 0), (110, 0), ["red", "#0000ff40", "transparent"]),
    "hard end": px.radial_gradient((60, 60), 30, [(0, "red"), (1, "gold"), (1, "navy")]),
    "hard start": px.linear_gradient((40, 0), (90, 0), [(0, "navy"), (0, "red"), (1, "gold")]),
    "no ink": procedural.checks(24, "transparent", "navy"),
    "veil": px.radial_gradient((60, 60), 50, ["#ff000080", "#00800080"]),
    "picture": _tile().scaled(1.8).rotated(20).moved(35, 0),
    **{
        make.__name__: make(26, "navy", "gold").rotated(10).moved(3, 5)
        for make in (procedural.stripes, procedural.checks, procedural.dots, procedural.chevrons, lattice)
    },
    "scales": procedural.scales(40, "navy", "gold", weight=0.3),
    "fans": pattern(Fans(3, 0.5), 70, "navy", "transparent").moved(60, 60),
    "thin ink": procedural.dots(30, "#ff000060", "navy", weight=0.8),
    "rays": procedural.rays(50, 55, 7, "navy", "gold", weight=0.3),
}
PIXEL_PAINTS = {
    "photo": px.image_paint(PHOTO, 5, 10, 130).rotated(8),
    "cut-out": px.image_paint(CUT_OUT, 0, 0, 120),
    "sprite": px.image_paint(PHOTO[::10, ::10], 0, 20, 120, smooth=False),
    "function": rainbow,
    "noise": procedural.noise(30, "navy", "gold", seed=3),
}
EFFECTS = {
    "opacity": (_tile().scaled(2.4), {"opacity": 0.6}),
    "multiply": ("#ffd700c0", {"blend": "multiply"}),
    "screen": (PAINTS["radial"], {"blend": "screen", "opacity": 0.8}),
    "hard shadow": ("gold", {"shadow": Shadow(5, 5, 0)}),
}
SOFT_EFFECTS = {
    "blur": (PAINTS["checks"], {"blur": 3}),
    "shadow": (PIXEL_PAINTS["cut-out"], {"shadow": Shadow(5, 7, 4, "#202060c0")}),
}


def _ground():
    return Picture(SIDE, SIDE, "transparent").fill(rect(0, 0, 60, SIDE), "#7fb8d0")


CURVES = (
    {name: _ground().fill(region, "#a02030") for name, region in REGIONS.items()}
    | {"shaded line": _ground().fill(REGIONS["round line"] & DISC, PAINTS["linear"])}
    | {"faint line": _ground().fill(REGIONS["round line"] | stroke("M 0 60 H 120", 12), "#00000080")}
    | {name: _ground().fill(DISC, paint) for name, paint in PAINTS.items()}
    | {name: _ground().fill(DISC, paint, **options) for name, (paint, options) in EFFECTS.items()}
)
WITH_PIXELS = {name: _ground().fill(DISC, paint) for name, paint in PIXEL_PAINTS.items()} | {
    name: _ground().fill(DISC, paint, **options) for name, (paint, options) in SOFT_EFFECTS.items()
}
EVERY = CURVES | WITH_PIXELS
