"""The colour of a picture's light."""

import numpy as np

from pixeltools.arrays.pixels import Floats
from pixeltools.matting.proxy import Proxy
from pixeltools.recoloring.tuning import TuningTable


class LightThresholds(TuningTable):
    """A light's strength is its log red/green."""

    min_strength: float = 0.1  # This much is ordinary warm light, in which people name colours as they look.
    palest_share: float = 0.004  # of the cells. No light is redder than the least red things that it shows.
    min_level: int = 60  # of a cell's red, for it to show the light
    slack: float = 0.15  # strength, since those may be blue or green


LIGHT = LightThresholds()


def estimate_color_cast(proxy: Proxy, light: Floats) -> Floats | None:
    """Estimate the `(3,)` gains by which the network's `light` reddens the picture, or None if it hardly does."""
    if light[0] <= LIGHT.min_strength:
        return None
    is_lit = (proxy.colors[0] > LIGHT.min_level) & (proxy.colors[0] < 255) & proxy.smooth
    red, green = proxy.colors[:2, is_lit]
    if not len(red):
        return None
    palest = np.quantile(np.log(red / (green + 1.0)), LIGHT.palest_share)
    strength = min(light[0], palest + LIGHT.slack) - LIGHT.min_strength
    gains: Floats = np.exp(-np.cumsum([0, *light]) * strength / light[0])
    return gains if strength > 0 else None
