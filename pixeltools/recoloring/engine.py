"""Runs a recipe over an image, strip by strip."""

from dataclasses import dataclass

import numpy as np

from .. import oklab
from ..arrays import Array, checked_point, full_scale, has_alpha, with_alpha
from ..color import RGBA
from ..errors import PixeltoolsError
from ..parallel import in_threads
from .inks import DEFAULT_TOLERANCE, Color, Conversion, Ink, ink_for
from .methods import Change, Flat, Shaded
from .recipe import Pick, Recipe
from .scope import allowed_area, blend, objects_at
from .strips import Strip
from .survey import sample

_STRIP_PIXELS = 800_000


@dataclass(frozen=True)
class Outcome:
    pixels: Array
    changed: int
    selection: Array | None
    """uint8 weights, if they were asked for."""


class Recolorer:
    """A recipe with its colours resolved for one picture, ready for each of its frames."""

    def __init__(self, recipe: Recipe, first: Array, from_srgb: Conversion | None = None) -> None:
        self.recipe = recipe
        self._targets: list[Color | None] = []
        self._inks: list[Ink] = []
        tolerance = DEFAULT_TOLERANCE if recipe.tolerance is None or recipe.exact else recipe.tolerance
        for source, target in recipe.pairs:
            color = _resolved(source, first)
            if color is None:
                raise PixeltoolsError(
                    f"the pixel at {source[0]},{source[1]} is transparent. Pick a visible one."
                )
            ink = ink_for(color, tolerance, None if isinstance(source, Pick) else from_srgb)
            goal = _resolved(target, first)
            if all(ink.color != other.color for other in self._inks):
                self._inks.append(ink)
                self._targets.append(
                    from_srgb(goal) if goal and from_srgb and not isinstance(target, Pick) else goal
                )

    @property
    def removes(self) -> bool:
        return None in self._targets

    def apply(
        self, pixels: Array, *, selection: bool = False, threads: int | None = None, rows: int | None = None
    ) -> Outcome:
        methods = self._methods(pixels)
        return self._run(pixels, methods, self._weights(pixels, methods, threads), selection, threads, rows)

    def everywhere(self, pixels: Array) -> Array:
        """The result without the recipe's mask, box or point."""
        return self._run(pixels, self._methods(pixels), None, False, None, None).pixels

    def confined(self, before: Array, after: Array) -> Array:
        """A result from `everywhere`, cut back to the mask, box or point."""
        weights = self._weights(before, self._methods(before), None)
        return after if weights is None else blend(before, after, weights)

    def _weights(self, pixels: Array, methods: list[Shaded | Flat], threads: int | None) -> Array | None:
        weights = allowed_area(self.recipe, pixels)
        if not self.recipe.at:
            return weights
        found = self._run(pixels, methods, weights, True, threads, None).selection
        assert found is not None
        return objects_at(found, self.recipe.at) * (np.uint8(255) if weights is None else weights)

    def _methods(self, pixels: Array) -> list[Shaded | Flat]:
        grid = None if self.recipe.exact else sample(pixels)
        methods: list[Shaded | Flat] = []
        for ink, target in zip(self._inks, self._targets, strict=True):
            rivals = [other for other in self._inks if other is not ink]
            if grid is None:
                methods.append(Flat(ink.color, target, [r.color for r in rivals], self.recipe.tolerance or 0))
            else:
                methods.append(Shaded(ink, target, rivals, grid))
        return methods

    def _run(
        self,
        pixels: Array,
        methods: list[Shaded | Flat],
        weights: Array | None,
        want_selection: bool,
        threads: int | None,
        rows: int | None,
    ) -> Outcome:
        height, width, channels = pixels.shape
        removes = self.removes
        result = np.empty((height, width, 4 if removes else channels), pixels.dtype)
        selection = np.zeros((height, width), np.uint8) if want_selection else None
        strip_rows = rows or _even_rows(height, width)

        def work(top: int) -> int:
            bottom = min(top + strip_rows, height)
            result[top:bottom] = with_alpha(pixels[top:bottom]) if removes else pixels[top:bottom]
            if weights is not None and not weights[top:bottom].any():
                return 0
            strip = Strip(pixels, top, bottom, max(method.margin for method in methods))
            index, delta, share = _combined([method.change(strip) for method in methods])
            places = strip.in_image(index)
            weight = None if weights is None else weights.take(places) / np.float32(255)
            if selection is not None:
                selection.ravel()[places] = np.rint(
                    255 * np.minimum(share, 1) * (1 if weight is None else weight)
                )
            before = strip.exact.take(index, axis=1)
            after = self._after(before, delta, weight, removes)
            samples = result.reshape(-1)
            places *= result.shape[2]
            for channel, values in enumerate(after):
                samples[channel:][places] = values
            changed = (after[:3] != before[:3]).any(axis=0)
            if removes:
                changed |= after[3] != (before[3] if has_alpha(pixels) else full_scale(pixels.dtype))
            return int(np.count_nonzero(changed))

        return Outcome(result, sum(in_threads(work, range(0, height, strip_rows), threads)), selection)

    def _after(self, before: Array, delta: Array, weight: Array | None, removes: bool) -> Array:
        """The new samples, `(3, N)`, or `(4, N)` when alpha changes."""
        white = full_scale(before.dtype)
        if self.recipe.keep_lightness:
            old = before[:3] * np.float32(255 / white)
            painted = ((delta[3] == 0) & (np.abs(delta[:3]).max(axis=0) > 0.01)).nonzero()[0]
            old, new = old[:, painted], (old + delta[:3])[:, painted].clip(0, 255)
            delta[:3, painted] = oklab.with_lightness_of(new, old) - old
        if weight is not None:
            delta *= weight
        if white != 255:
            delta[np.abs(delta) < 1e-4] = 0  # Rounding noise, which a float image would keep.
            delta[:3] *= white / 255
        after: Array = delta[:3] + before[:3]
        if removes:
            left = (1 + delta[3]).clip(0, 1)
            after = np.where(left > 0.002, after / np.maximum(left, 0.002), before[:3])
            after = np.vstack([after, left * (before[3] if len(before) == 4 else white)])
        after.clip(0, white, out=after)
        return (after if white == 1 else np.rint(after, out=after)).astype(before.dtype)


def _even_rows(height: int, width: int) -> int:
    """Large strips waste little on margins, and an even number of them keeps two cores busy to the end."""
    if height * width < _STRIP_PIXELS // 2:
        return height
    return max(-(-height // (2 * -(-height * width // (2 * _STRIP_PIXELS)))), 64)


def _resolved(color: RGBA | Pick, pixels: Array) -> Color | None:
    """A colour from 0 to 255, or None for transparent."""
    values: list[float] = list(color)
    if isinstance(color, Pick):
        x, y = checked_point(color, pixels)
        values = [float(value) * 255 / full_scale(pixels.dtype) for value in with_alpha(pixels[y, x])]
    return (values[0], values[1], values[2]) if values[3] else None


def _combined(changes: list[Change]) -> Change:
    """Mappings act at once: a pixel between two changed colours takes its share of each change."""
    if len(changes) == 1:
        return changes[0]
    index, slots = np.unique(np.concatenate([change.index for change in changes]), return_inverse=True)
    delta, share = np.zeros((4, len(index)), np.float32), np.zeros(len(index), np.float32)
    for change in changes:
        own, slots = slots[: len(change.index)], slots[len(change.index) :]
        delta[:, own] += change.delta
        share[own] += change.share
    return Change(index, delta, share)
