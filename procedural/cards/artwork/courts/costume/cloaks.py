"""What hangs open behind the arms. It gives each rank an outline of its own."""

from pixeltools import path
from procedural.art.ornaments import symmetric
from procedural.cards.artwork.courts.brush import adorned, cord
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel

_BROAD = "M 0 150 C 110 150 186 118 240 160 C 292 200 312 250 312 330 V 620"
_SLOPING = "M 0 150 C 120 150 176 150 214 196 C 250 240 282 290 286 350 V 620"
_FLUNG = "M 0 150 C -120 150 -180 120 -236 164 C -290 206 -312 280 -312 350 V 620"
_FOLDS = path("M 226 200 C 256 250 268 310 270 620")


def draw_cloak(easel: Easel, inks: Inks, rank: str, lining: str, edging: str) -> None:
    """A jack's is a cape over one shoulder."""
    hem = easel.blank()
    if rank == "king":
        outline = symmetric(f"{_BROAD} H 0")
        hem.detail(_FOLDS.paired(), inks.line)
        cord(hem, path(_BROAD).paired(), 34, edging)
    elif rank == "queen":
        outline = symmetric(f"{_SLOPING} H 0")
        cord(hem, path(_SLOPING).paired(), 22, edging)
    else:
        outline = path(f"{_FLUNG} H 0 Z")
        hem.detail(_FOLDS.mirrored(), inks.line)
        cord(hem, path(_FLUNG), 22, edging)
    adorned(easel, outline, lining, hem)
