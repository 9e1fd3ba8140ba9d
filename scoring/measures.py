"""What can be measured on one photo, before and after."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage

from pixeltools.arrays.grids import erode, local_range
from pixeltools.arrays.pixels import Array, Bytes, Floats, Mask
from pixeltools.color import cielab

VISIBLE_CHANGE = 8  # CIELAB distance
_TEAR_WINDOW = 11  # pixels


@dataclass(frozen=True)
class Comparison:
    before: Bytes
    after: Bytes

    @cached_property
    def changed(self) -> Mask:
        changed: Mask = (self.before != self.after).any(axis=2)
        gaps = cielab.from_rgb(self.after[changed].T) - cielab.from_rgb(self.before[changed].T)
        changed[changed] = np.linalg.norm(gaps, axis=0) > VISIBLE_CHANGE
        return changed

    def share(self, area: Mask) -> float:
        """Return the share of the area that changed."""
        return float(self.changed[area].mean()) if area.any() else 0

    def colored(self, area: Mask) -> Mask:
        """Return the area without its greys, which a change of hue leaves alone."""
        colored = area.copy()
        colored[area] = np.hypot(*cielab.from_rgb(self.before[area].T)[1:]) > 12
        return colored

    def plain_reds(self) -> Mask:
        """Find the areas that everyone calls red: within −15° to 7° of it, saturated, and not dark."""
        red, green, blue = self.before.transpose(2, 0, 1).astype(np.float32)
        chroma = red - np.minimum(green, blue)
        hue = 60 * (green - blue) / np.maximum(chroma, 1)
        return erode((chroma > 0.62 * red) & (red > 76) & (hue > -15) & (hue < 7), 2)

    def false_contours(self) -> int:
        """Count the pixels on a sharp edge that the photo did not have."""
        if not self.changed.any():
            return 0
        old, new = self._lab_around_change
        old_range = ndimage.morphological_gradient(old, (1, 5, 5))
        had, has = np.linalg.norm(old_range, axis=0), np.linalg.norm(local_range(new), axis=0)
        return int(np.count_nonzero((has > 25) & (has > 4 * had)))

    def torn_pixels(self) -> int:
        """Count the pixels where a changed and an unchanged area meet that had one hue and one saturation."""
        if not self.changed.any():
            return 0
        old, new = self._lab_around_change
        chroma, moved = np.hypot(*old[1:]), np.hypot(*(new - old)[1:])
        sides = [(chroma > 15) & side for side in (moved > chroma, moved < 3)]
        shares = [_local_mean(side) for side in sides]
        meet = (shares[0] > 0.2) & (shares[1] > 0.2)
        colors = []
        for side, share in zip(sides, shares, strict=True):
            lightness, a, b = (_local_mean(plane * side)[meet] / share[meet] for plane in old)
            colors.append((a + 1j * b) / (lightness + 16))
        ratio = np.log(colors[0] / colors[1])
        return int(np.count_nonzero((np.abs(np.degrees(ratio.imag)) < 10) & (np.abs(ratio.real) < 0.3)))

    @cached_property
    def _lab_around_change(self) -> list[Floats]:
        (area,) = ndimage.find_objects(self.changed.view(np.uint8))
        area = tuple(slice(max(span.start - _TEAR_WINDOW, 0), span.stop + _TEAR_WINDOW) for span in area)
        return [cielab.from_rgb(one[area].transpose(2, 0, 1)) for one in (self.before, self.after)]


def _local_mean(plane: Array) -> Floats:
    means: Floats = ndimage.uniform_filter(plane.astype(np.float32), _TEAR_WINDOW)
    return means
