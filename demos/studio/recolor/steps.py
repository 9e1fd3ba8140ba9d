"""The selection's steps as the page sends them, and as they fall on a smaller copy of the picture."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from demos.studio.fields import RequestFields, normalize_color
from pixeltools.arrays import Pixels, to_depth, with_alpha
from pixeltools.errors import UsageError
from pixeltools.recoloring import READINGS, BoxStep, ClickStep, ColorStep, SelectionStep, StrokeStep

_NEARBY = 2  # pixels of the copy
_SAME_COLOR = 48  # levels


def read_step(fields: RequestFields) -> SelectionStep:
    spares, points = fields.get("spares", bool, False), fields.points("points")
    match fields.get("kind", str, ""), points:
        case "color", _:
            return ColorStep(normalize_color(fields.get("color", str, "")), spares)
        case "click", [point]:
            name = fields.choice("reading", READINGS, "usual")
            return ClickStep(point, spares, next(one for one in READINGS if one == name))
        case "box", [(left, top), (right, bottom)]:
            return BoxStep((left, top, right - left + 1, bottom - top + 1), spares)
        case "stroke", [_, *_]:
            return StrokeStep(tuple(points), fields.get("size", int, 1) / 2, spares)
    raise UsageError("the page sent an unusable step. Reload it.")


def steps_on_copy(steps: Sequence[SelectionStep], whole: Pixels, copy: Pixels) -> list[SelectionStep] | None:
    """Move steps onto a smaller copy. Return None if that lacks what a click is on, as it may lack small text."""
    across, down = copy.shape[1] / whole.shape[1], copy.shape[0] / whole.shape[0]
    moved: list[SelectionStep] = []
    for step in steps:
        if isinstance(step, ClickStep):
            if (point := _same_spot(step.point, whole, copy)) is None:
                return None
            step = replace(step, point=point)
        elif isinstance(step, BoxStep):
            x, y, width, height = step.box
            size = max(round(width * across), 1), max(round(height * down), 1)
            step = replace(step, box=(int(x * across), int(y * down), *size))
        elif isinstance(step, StrokeStep):
            points = tuple(((x + 0.5) * across - 0.5, (y + 0.5) * down - 0.5) for x, y in step.points)
            step = replace(step, points=points, radius=step.radius * across)
        moved.append(step)
    return moved


def _same_spot(point: tuple[int, int], whole: Pixels, copy: Pixels) -> tuple[int, int] | None:
    """Find the copy's nearest visible pixel that has the colour under a point."""
    (x, y), (height, width) = point, whole.shape[:2]
    if not (0 <= x < width and 0 <= y < height):
        return None
    color = with_alpha(to_depth(whole[y : y + 1, x : x + 1], np.uint8)).astype(int)
    x, y = x * copy.shape[1] // width, y * copy.shape[0] // height
    left, top = max(x - _NEARBY, 0), max(y - _NEARBY, 0)
    near = with_alpha(to_depth(copy[top : y + _NEARBY + 1, left : x + _NEARBY + 1], np.uint8))
    is_alike = (np.abs(near - color).max(axis=2) <= _SAME_COLOR) & (near[..., 3] > 0) & (color[..., 3] > 0)
    places = [(left + column, top + row) for row, column in np.argwhere(is_alike).tolist()]
    return min(places, key=lambda place: abs(place[0] - x) + abs(place[1] - y), default=None)
