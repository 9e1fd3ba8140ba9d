"""The games' colours, and the felt that they are played on."""

import numpy as np
from PIL import Image

from pixeltools import Picture, radial_gradient, rect
from pixeltools.arrays import Bytes
from procedural import noise

CREAM, MUTED, GOLD, INK = "#fbf6ea", "#a9c2b4", "#f0bd55", "#15231d"
PANEL, RAISED, ALERT = "#102b21", "#27503f", "#ffb4a2"
HOVERED = "#35694f"
# Bright on the dark panel, and apart for colour-blind players as far as eight can be.
PLAYER_COLORS = ("#ffc145", "#6cc4ff", "#ff8a7a", "#7be0b0", "#d5a6ff", "#f5f08a", "#ff9fd2", "#d9dee4")

_GRAIN = 128


def tile_color(*, is_hovered: bool, is_chosen: bool = False) -> str:
    """Return the colour of something to click that is not a button."""
    if is_chosen:
        return CREAM
    return HOVERED if is_hovered else RAISED


def render_felt(width: int, height: int) -> Bytes:
    """Render a pool of light on green cloth. The light is drawn small and enlarged; the grain repeats."""
    light = Picture(96, 64, radial_gradient((42, 30), 72, ["#2f7d57", "#256648", "#143c2b"])).render()
    enlarged = Image.fromarray(light[..., :3]).resize((width, height), Image.Resampling.BILINEAR)
    cloth = np.array(enlarged.convert("RGBA"))
    grain = noise(4.5, "#0c0c0c", "black", octaves=2)
    fibres = Picture(_GRAIN, _GRAIN, "black").fill(rect(0, 0, _GRAIN, _GRAIN), grain).render()
    fibres[..., 3] = 0
    cloth += np.tile(fibres, (height // _GRAIN + 1, width // _GRAIN + 1, 1))[:height, :width]
    return cloth
