"""The built-in picture: a balloon over hills, made of regions."""

import math

from pixeltools import (
    Paint,
    Picture,
    Region,
    circle,
    ellipse,
    linear_gradient,
    path,
    polygon,
    radial_gradient,
    rect,
    stroke,
    union,
)

from .patterns import checks

_WIDTH, _HEIGHT = 960, 720
_ENVELOPE = """M 0 -190 C 108 -190 170 -112 170 -30 C 170 66 72 128 40 182
    H -40 C -72 128 -170 66 -170 -30 C -170 -112 -108 -190 0 -190 Z"""
_RED, _CREAM = "#e01b24", "#fff4dc"


def balloon_scene() -> Picture:
    sky = linear_gradient((0, 0), (0, 560), ["#3f9fe0", "#a5dcf2", "#fff0c4"])
    picture = Picture(_WIDTH, _HEIGHT, sky)
    picture.fill(circle(770, 400, 230), radial_gradient((770, 400), 230, ["#fff6c8", "#fff6c800"]))
    picture.fill(circle(770, 400, 78), "#ffcf3d")
    picture.fill(_cloud().moved(690, 150) | _cloud().scaled(-0.7, 0.7).moved(105, 385), "white")
    for level, swell, phase, top, bottom in [
        (500, 42, 0.6, "#6fb7b0", "#a7d8b8"),
        (575, 46, 3.4, "#58b05c", "#8fcf6a"),
        (660, 38, 5.6, "#23814b", "#3f9d4e"),
    ]:
        picture.fill(
            _hills(level, swell, phase), linear_gradient((0, level - swell), (0, level + 90), [top, bottom])
        )
    firs = [(770, 690, 1.25), (850, 672, 0.95), (905, 700, 1.1), (85, 690, 0.9)]
    picture.fill(union(_fir().scaled(size).moved(x, y) for x, y, size in firs), "#11533b")
    _draw_balloon(picture, 370, 240, 1)
    _draw_balloon(picture, 850, 255, 0.24)
    return picture


def _cloud() -> Region:
    return rect(-120, -10, 240, 52, 26) | circle(-42, -12, 44) | circle(28, -22, 58)


def _hills(level: float, swell: float, phase: float) -> Region:
    ridge = [(x, level + swell * math.sin(x / 150 + phase)) for x in range(0, _WIDTH + 1, 8)]
    return polygon([*ridge, (_WIDTH, _HEIGHT), (0, _HEIGHT)])


def _fir() -> Region:
    tiers = [
        polygon([(0, -tip), (width, 48 - tip), (-width, 48 - tip)])
        for tip, width in [(120, 22), (92, 30), (62, 38)]
    ]
    return union([*tiers, rect(-5, -16, 10, 18)])


def _draw_balloon(picture: Picture, x: float, y: float, size: float) -> None:
    envelope = path(_ENVELOPE)
    light = [(0, "#ffffff70"), (0.3, "#ffffff00"), (0.45, "#00000000"), (1, "#00000088")]
    shade = radial_gradient((-55, -85), 290, light)
    gores = (envelope.scaled(0.8, 1) - envelope.scaled(0.52, 1)) | envelope.scaled(0.18, 1)
    layers: list[tuple[Region, Paint | str]] = [
        (stroke("M -38 182 L -26 232 M 38 182 L 26 232 M -12 182 L -9 232 M 12 182 L 9 232", 3), "#4a3b2a"),
        (rect(-32, 228, 64, 46, 8), checks(14, "#a87a3c", "#c99a52").moved(x, y)),
        (rect(-36, 224, 72, 11, 5), "#7a5428"),
        (envelope, _RED),
        (gores & envelope, _CREAM),
        (envelope, shade.scaled(size).moved(x, y)),
        (ellipse(0, 182, 43, 8), "#7d1014"),
    ]
    for region, paint in layers:
        picture.fill(region.scaled(size).moved(x, y), paint)
