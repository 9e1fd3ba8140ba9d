"""The pictures that wrong guesses add to, or melt away."""

from pixeltools import Picture, Region, circle, ellipse, linear_gradient, path, polygon, rect, stroke, union

SIDE = 500
_INK, _WOOD, _DARK_WOOD, _SKIN = "#1b2238", "#b07a45", "#84562c", "#f2c9a2"


def _draw_scenery(sky: list[str], ground: str) -> Picture:
    picture = Picture(SIDE, SIDE, linear_gradient((0, 0), (0, 420), sky))
    picture.fill(rect(330, 62, 130, 28, 14) | circle(376, 60, 24) | circle(412, 58, 30), "#ffffffcc")
    return picture.fill(ellipse(250, 540, 420, 130), ground)


def _mouth(wrong: int) -> str:
    """Return the mouth's path: a smile, then a straight line, and at the end a frown."""
    if wrong < 3:
        return "M 284 178 Q 296 186 308 178"
    if wrong < 6:
        return "M 285 181 H 307"
    return "M 284 184 Q 296 174 308 184"


def draw_gallows(wrong: int) -> Picture:
    """Draw the gallows, with a part for each wrong guess: head, body, two arms, two legs."""
    picture = _draw_scenery(["#8fcbea", "#fdf1d0"], "#6fb35c")
    picture.fill(stroke("M 110 150 L 180 72", 16) | rect(60, 430, 190, 22, 6), _DARK_WOOD)
    picture.fill(rect(96, 54, 26, 380, 5) | rect(82, 58, 244, 24, 5), _WOOD)
    picture.fill(stroke("M 296 56 V 128", 7), "#e3c98e")

    face = circle(283, 157, 4) | circle(309, 157, 4) | stroke(_mouth(wrong), 3.5)
    arm, hand = stroke("M 284 216 Q 254 236 240 276", 17), circle(237, 286, 11)
    leg, shoe = stroke("M 285 296 L 270 372", 21), ellipse(261, 384, 20, 11)
    parts: list[list[tuple[Region, str]]] = [
        [
            (circle(296, 162, 37), _SKIN),
            (circle(296, 160, 39) - ellipse(296, 180, 48, 42), "#6e4028"),
            (face, _INK),
        ],
        [(rect(270, 200, 52, 100, 18), "#c22f36")],
        [(arm, "#c22f36"), (hand, _SKIN)],
        [(arm.mirrored(x=296), "#c22f36"), (hand.mirrored(x=296), _SKIN)],
        [(leg, "#2a6f7c"), (shoe, _INK)],
        [(leg.mirrored(x=296), "#2a6f7c"), (shoe.mirrored(x=296), _INK)],
    ]
    for part in parts[:wrong]:
        for region, color in part:
            picture.fill(region, color)
    return picture


def draw_snowman(wrong: int) -> Picture:
    """Draw the snowman. With each wrong guess it sinks, until a hat and a carrot lie in a puddle."""
    picture = _draw_scenery(["#5aa6dc", "#d6ecf7"], "#e6f1f8")
    picture.fill(circle(70, 70, 30 + 13 * wrong), "#ffe58a66").fill(circle(70, 70, 22 + 8 * wrong), "#ffcf3d")
    picture.fill(ellipse(250, 448, 95 + 18 * wrong, 14 + 3 * wrong), "#9ccbea")
    left = 1 - wrong / 6
    floor, balls = 448.0, []
    for radius in (88, 66, 48):
        height = radius * left**0.75
        balls.append((floor - 0.85 * height, radius * (0.8 + 0.2 * left), height))
        floor -= 1.62 * height
    _, (chest, chest_width, _), (head, _, head_height) = balls
    if wrong < 4:
        twig = (
            stroke("M 0 0 L 84 -36 M 56 -24 L 68 -52 M 60 -26 L 88 -18", 6)
            .rotated(20 * wrong)
            .moved(244 + chest_width, chest)
        )
        picture.fill(twig | twig.mirrored(x=250), _DARK_WOOD)
    for level, width, height in balls if left else ():
        picture.fill(ellipse(250, level, width, height), "#c4dcee").fill(
            ellipse(245, level - 3, width - 6, height * 0.94), "white"
        )
    if wrong < 5:
        picture.fill(
            stroke(f"M 212 {head + head_height * 0.8} q 38 20 76 0 m -14 8 l 10 {44 * left}", 15), "#c22f36"
        )
        picture.fill(union(circle(248, chest + step * 26 * left, 6) for step in (0.2, 1.2, 3.4)), _INK)
    picture.fill(circle(233, head - 12 * left, 5.5) | circle(265, head - 12 * left, 5.5), _INK)
    picture.fill(polygon([(0, -7), (48, 1), (0, 8)]).rotated(4 * wrong).moved(248, head + 6), "#f08a24")
    hat = path("M -30 0 L -34 -56 H 34 L 30 0 Z") | rect(-50, -6, 100, 12, 6)
    for region, color in ((hat, _INK), (rect(-31, -20, 62, 13), "#c22f36")):
        picture.fill(region.rotated(-5 * wrong).moved(250 - 9 * wrong, floor + 4), color)
    return picture
