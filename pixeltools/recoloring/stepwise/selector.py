"""Carrying out a selection's steps in their order, so that each changes what it touches and nothing else."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pixeltools.arrays.grids import dilate
from pixeltools.arrays.pixels import Bytes, Mask, Pixels, checked_point, contiguous
from pixeltools.matting.proxy import make_proxy
from pixeltools.recoloring.engine import Recolorer
from pixeltools.recoloring.layers.compositing import render_mask
from pixeltools.recoloring.layers.confining import (
    divide_weights,
    mask_to_points,
    multiply_weights,
    subtract_weights,
)
from pixeltools.recoloring.layers.planning import analyze_scene
from pixeltools.recoloring.layers.pointing import part_layers
from pixeltools.recoloring.options.recipe import make_recipe
from pixeltools.recoloring.select.analysis import is_photographed
from pixeltools.recoloring.select.scene import make_scene
from pixeltools.recoloring.select.scope import parts_at, restrict

from .steps import (
    READINGS,
    ClickReading,
    ClickStep,
    ColorStep,
    SelectionStep,
    StrokeStep,
    count_plain_steps,
    masks_needed,
    nearest_plain_steps,
    plain_keywords,
)
from .strokes import stroke_coverage

_CACHED_BYTES, _MAX_CACHED = 200_000_000, 64
_HALF = 128
_MIN_DIFFERENCE = 0.12  # of what two readings change. With less between them, they look the same.
_GLOW = 3  # pixels beyond a selection, into which paint may reach


class StepSettings(NamedTuple):
    """How the steps are understood."""

    tolerance: float | None = None
    outside: bool = False
    """This and the tolerance are for the colours."""
    include_skin: bool = False
    whole: bool = False
    """Whether things are taken whole, as with the source "any"."""


_USUAL = StepSettings()


class StepSelector:
    """Selects in one picture. It keeps what recent steps found, so a further step costs little more than itself."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = contiguous(pixels)
        cached = lru_cache(min(_MAX_CACHED, _CACHED_BYTES // self.pixels[..., 0].size))
        self._plain, self._area = cached(self._select_plain), cached(self._find_area)

    def select(self, steps: Sequence[SelectionStep], settings: StepSettings = _USUAL) -> Bytes:
        """Return how much of each pixel is chosen, as `(H, W)` uint8.

        >>> selector = StepSelector(np.array([[[255, 0, 0]] * 3 + [[0, 128, 0]]], np.uint8))
        >>> selector.select([ColorStep("red"), StrokeStep(((0, 0),), 0.5, spares=True)]).tolist()
        [[0, 255, 255, 0]]
        """
        count = count_plain_steps(steps)
        chosen = self._plain(tuple(steps[:count]), settings)
        if count == len(steps):
            return chosen
        ever = np.maximum(
            chosen, self._plain(tuple(one for one in steps[:count] if not one.spares), settings)
        )
        losses = [
            subtract_weights(
                self._plain(tuple(steps[:number]), settings),
                self._plain(tuple(steps[: number + 1]), settings),
            )
            for number, step in enumerate(steps[:count])
            if isinstance(step, ClickStep) and step.spares
        ]
        for number, step in enumerate(steps[count:], count):
            if isinstance(step, StrokeStep):
                area = stroke_coverage(step, *chosen.shape)
            elif not isinstance(step, ClickStep) or step.reading != "usual":
                area = self._area(replace(step, spares=False), settings)
            elif step.spares:
                area = self._spared_part(step.point, steps[:number], settings)
            elif _at(ever, step.point) >= _at(chosen, step.point) + _HALF:
                area = _lost_at(step.point, ever - chosen, losses)
            else:
                area = self._area(step, settings)
            if step.spares and isinstance(step, ClickStep):
                losses.append(np.minimum(area, chosen))
            # Shares add up, so two things that meet leave no seam.
            chosen = subtract_weights(chosen, area) if step.spares else ~subtract_weights(~chosen, area)
            np.maximum(ever, chosen, out=ever)
        return chosen

    def masks(self, steps: Sequence[SelectionStep], settings: StepSettings = _USUAL) -> dict[str, Bytes]:
        """Return the masks that `masks_needed` names. With them, the nearest plain steps select what these do."""
        if not (needed := masks_needed(steps)):
            return {}
        plain = tuple(nearest_plain_steps(steps))
        wanted, base = self.select(steps, settings), self._plain(plain, settings)
        shared = np.minimum(wanted, base)
        added = divide_weights(wanted - shared, ~base)
        if not settings.whole and not is_photographed(make_proxy(self.pixels)):
            # A mask cannot un-mix a drawn edge, so it takes more of it, to leave no fringe of the old colour.
            added = ~multiply_weights(~added, ~added)
        if not plain:
            return {"mask": added}
        kept = np.where(base > 0, divide_weights(shared, base), np.uint8(255))
        kept[dilate(kept == 0, _GLOW) & (wanted == 0)] = 0
        masks = {"mask": kept, "add_mask": added}
        return {keyword: masks[keyword] for keyword in needed}

    def readings(self, steps: Sequence[SelectionStep], settings: StepSettings = _USUAL) -> list[ClickReading]:
        """List the readings of the last step that look different, from the one that changes least."""
        *earlier, last = steps
        if not isinstance(last, ClickStep):
            return []
        before, changes = self.select(earlier, settings) >= _HALF, dict[ClickReading, Mask]()
        for reading in dict.fromkeys((last.reading, *READINGS)):
            change = before != (self.select([*earlier, replace(last, reading=reading)], settings) >= _HALF)
            if not changes or (change.any() and all(_differ(change, other) for other in changes.values())):
                changes[reading] = change
        return sorted(changes, key=lambda reading: (reading == "color", np.count_nonzero(changes[reading])))

    def _select_plain(self, steps: tuple[SelectionStep, ...], settings: StepSettings) -> Bytes:
        if all(step.spares for step in steps):
            return np.zeros(self.pixels.shape[:2], np.uint8)
        colors, keywords = plain_keywords(steps)
        if colors:
            keywords |= {"mapping": dict.fromkeys(colors, "blue"), "outside": settings.outside}
        if any(isinstance(step, ColorStep) for step in steps):
            keywords["tolerance"] = settings.tolerance
        source = "any" if settings.whole and not colors else None
        recipe = make_recipe(source, include_skin=settings.include_skin, **keywords)
        return Recolorer(replace(recipe, needs_coverage=True), self.pixels).select(self.pixels)

    def _find_area(self, step: SelectionStep, settings: StepSettings) -> Bytes:
        """Find what one step takes by itself."""
        if not isinstance(step, ClickStep) or step.reading == "usual":
            return self._select_plain((step,), settings)
        x, y = step.point
        if step.reading == "color":
            everywhere = self._select_plain((ColorStep(f"@{x},{y}"),), settings._replace(outside=False))
            return np.maximum(everywhere, self._area(ClickStep(step.point), settings))
        scene = make_scene(make_recipe(object=step.point), self.pixels)
        layers = part_layers(scene, analyze_scene(scene, []), step.point, step.reading)
        return render_mask(self.pixels, [mask_to_points(self.pixels, one, None, None) for one in layers])

    def _spared_part(
        self, point: tuple[int, int], earlier: Sequence[SelectionStep], settings: StepSettings
    ) -> Bytes:
        """Find the largest part under a point that holds none of the earlier clicks, or else the smallest."""
        clicks = [step.point for step in earlier if isinstance(step, ClickStep) and not step.spares]
        readings: tuple[ClickReading, ...] = ("usual", "part", "detail", "patch")
        for reading in readings:
            area = self._area(ClickStep(point, reading=reading), settings._replace(whole=False))
            if all(_at(area, click) < _HALF for click in clicks):
                break
        return area


def _lost_at(point: tuple[int, int], lost: Bytes, losses: Sequence[Bytes]) -> Bytes:
    """Find what a click brings back of the `lost`: all that one click spared there, or else the connected part."""
    for loss in reversed(losses):
        if _at(loss, point) >= _HALF:
            return np.minimum(loss, lost)
    return restrict(lost, parts_at(lost, [point]))


def _differ(one: Mask, other: Mask) -> bool:
    return bool(np.count_nonzero(one != other) > _MIN_DIFFERENCE * np.count_nonzero(one | other))


def _at(plane: Bytes, point: tuple[int, int]) -> int:
    x, y = checked_point(point, plane)
    return int(plane[y, x])
