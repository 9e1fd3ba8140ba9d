"""Pictures for those who cannot read: on buttons, to point at one, and to praise."""

from collections.abc import Callable

from demos.ui.stage import Stage
from demos.ui.style import GOLD, INK
from pixeltools import Picture, Region, circle, ellipse, path, polygon, rect, star, stroke, union
from procedural import Card
from procedural.boxes import Box

from .badges import square_in

_SIDE = 100  # Each is drawn in a square of this side.


def paint_turn_over(stage: Stage, cards: tuple[Card, Card] | None, box: Box, color: str) -> None:
    """Draw an arrow from a card's face to its back. Without `cards`, they are outlines."""
    square = square_in(box, box.height)
    _paint_region(stage, _turning_arrow, square, color)
    for number, half in enumerate(square.rows(34, 66)[1].inset(-square.width / 9, 0).columns(1, 1)):
        aspect = cards[number].size.height / cards[number].size.width if cards else 1.4
        width = min(0.9 * half.width, half.height / aspect)
        place = half.inset((half.width - width) / 2, (half.height - width * aspect) / 2)
        if cards:
            stage.panel(place.inset(-stage.unit), color, width / 8)
            stage.card(cards[number], place)
        else:
            stage.ring(place, color, width / 8, max(1, 2 * stage.unit))


def paint_again(stage: Stage, box: Box, color: str) -> None:
    _paint_region(stage, _circling_arrow, box, color)


def paint_more_cards(stage: Stage, box: Box, color: str) -> None:
    _paint_region(stage, _cards_and_plus, box, color)


def paint_hand(stage: Stage, fingertip: tuple[float, float], side: float) -> None:
    """Draw a hand that points down."""
    _paint_picture(stage, _hand, Box(fingertip[0] - 0.4 * side, fingertip[1] - side, side, side))


def paint_smiling_star(stage: Stage, box: Box) -> None:
    _paint_picture(stage, _smiling_star, box)


def _paint_region(stage: Stage, region: Callable[[], Region], box: Box, color: str) -> None:
    stage.mark(region, square_in(box, box.height), lambda side, _: region().scaled(side / _SIDE), color)


def _paint_picture(stage: Stage, picture: Callable[[], Picture], box: Box) -> None:
    side = max(round(min(box.width, box.height)), 1)
    stage.image((picture, side), lambda: picture().render(side / _SIDE), *box.centre)


def _turning_arrow() -> Region:
    return stroke("M 20 26 C 30 0 60 0 73 15", 8) | polygon([(60, 24), (82, 4), (87, 31)])


def _circling_arrow() -> Region:
    return stroke("M 82 60 A 33 33 0 1 1 68 26", 14) | polygon([(54, 42), (84, 8), (92, 46)])


def _cards_and_plus() -> Region:
    cards = union(rect(x, y, 27, 38, 5) for x in (0, 33) for y in (9, 53))
    return cards | stroke("M 70 50 H 96 M 83 37 V 63", 8)


def _hand() -> Picture:
    fingers = [rect(31, 30, 18, 67, 9), *(rect(48 + 13 * n, 30, 14, 39 - 4 * n, 7) for n in range(3))]
    hand = union([*fingers, rect(31, 12, 57, 42, 16), stroke("M 42 30 L 19 52", 17)])
    edges = [*(stroke(finger, 6) for finger in fingers), stroke(rect(31, 12, 57, 42, 16), 6)]
    picture = Picture(_SIDE, _SIDE, "transparent")
    picture.fill(union([*edges, stroke("M 42 30 L 19 52", 23)]), INK).fill(hand, "white")
    picture.fill(stroke("M 48.5 68 V 52 M 61.5 64 V 52 M 74.5 60 V 51", 2.5), INK)
    cuff = rect(36, 3, 47, 14, 5)
    return picture.fill(stroke(cuff, 6), INK).fill(cuff, GOLD)


def _smiling_star() -> Picture:
    body, mouth = star(50, 54, 43, 26), path("M 39 59 H 61 A 11 12 0 0 1 39 59 Z")
    picture = Picture(_SIDE, _SIDE, "transparent")
    picture.fill(stroke(body, 12), "#e39a1f").fill(body | stroke(body, 8), "#ffd84d")
    for x in (40, 60):
        picture.fill(ellipse(x, 48, 3.8, 5), INK).fill(circle(x - 1.2, 46, 1.5), "white")
    picture.fill(ellipse(31, 57, 5, 3.5) | ellipse(69, 57, 5, 3.5), "#ff9a80")
    return picture.fill(mouth | stroke(mouth, 2), INK).fill(mouth & ellipse(50, 71, 7, 6), "#ff7a7a")
