"""The steps of a selection, and the keywords that say the same where any do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias, get_args

from pixeltools.recoloring.options.recipe import Box

ClickReading: TypeAlias = Literal["usual", "patch", "detail", "part", "whole", "color"]
"""What a click can mean: what `object` takes, the patch of one colour there, a pocket, a coat, the person, or all
of that colour."""
READINGS: tuple[ClickReading, ...] = get_args(ClickReading)


@dataclass(frozen=True)
class ClickStep:
    point: tuple[int, int]
    spares: bool = False
    reading: ClickReading = "usual"


@dataclass(frozen=True)
class BoxStep:
    """The thing in a box."""

    box: Box
    spares: bool = False


@dataclass(frozen=True)
class ColorStep:
    color: str
    spares: bool = False


@dataclass(frozen=True)
class StrokeStep:
    """All that a round brush covers on its way through the points."""

    points: tuple[tuple[float, float], ...]
    radius: float
    spares: bool = False


SelectionStep: TypeAlias = ClickStep | BoxStep | ColorStep | StrokeStep


def count_plain_steps(steps: Sequence[SelectionStep]) -> int:
    """Count the first steps that keywords can stand for. Those have no order, and what they spare always stays."""
    return next((count for count in range(len(steps)) if not _are_plain(steps[: count + 1])), len(steps))


def nearest_plain_steps(steps: Sequence[SelectionStep]) -> list[SelectionStep]:
    """Return the first plain steps, with each later thing or colour that keywords can take as well."""
    count = count_plain_steps(steps)
    if count == len(steps):
        return list(steps)
    adding = [step for step in steps[:count] if not step.spares]
    sparing = [step for step in steps[:count] if step.spares]
    for step in steps[count:]:
        usual = replace(step, reading="usual") if isinstance(step, ClickStep) else step
        if not step.spares and _are_plain([*adding, usual, *sparing]):
            adding.append(usual)
    return [*adding, *sparing] if adding else []


def masks_needed(steps: Sequence[SelectionStep]) -> list[str]:
    """Return the keywords of the masks that lead from the nearest plain steps to these."""
    later = steps[count_plain_steps(steps) :]
    if later and not nearest_plain_steps(steps):
        return ["mask"]
    needs = {
        "mask": any(step.spares or isinstance(step, ClickStep | BoxStep) for step in later),
        "add_mask": any(not step.spares for step in later),
    }
    return [keyword for keyword, is_needed in needs.items() if is_needed]


def _are_plain(steps: Sequence[SelectionStep]) -> bool:
    if all(isinstance(step, ColorStep) for step in steps):
        return True
    for step in steps:
        if isinstance(step, StrokeStep) or (isinstance(step, BoxStep) and step.spares):
            return False
        if isinstance(step, ClickStep) and step.reading != "usual":
            return False
    adding = [step for step in steps if not step.spares]
    if any(step.spares for step in steps[: len(adding)]):
        return False
    are_colors = [isinstance(step, ColorStep) for step in adding]
    if all(are_colors) or not any(are_colors):
        return True
    return all(isinstance(step, ClickStep) for step in adding[1:])  # One colour, and patches that it missed.


def plain_keywords(steps: Sequence[SelectionStep]) -> tuple[list[str], dict[str, Any]]:
    """Return the colours that plain steps choose, and their keywords `object` or `add`, and `except_`."""
    colors: list[str] = []
    places: list[tuple[int, ...]] = []
    spared: list[str] = []
    for step in steps:
        if isinstance(step, ColorStep):
            (spared if step.spares else colors).append(step.color)
        elif isinstance(step, BoxStep):
            places.append(step.box)
        elif isinstance(step, ClickStep) and step.spares:
            spared.append(f"@{step.point[0]},{step.point[1]}")
        elif isinstance(step, ClickStep):
            places.append(step.point)
    return colors, {"add" if colors else "object": places, "except_": spared}
