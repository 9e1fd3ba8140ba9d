"""What hangs open behind the arms. A figure shares it with its double, and each rank has an outline of its own."""

from functools import lru_cache

from pixeltools import path
from pixeltools.drawing import Path, Shape
from pixeltools.geometry import Affine
from procedural.cards.artwork.courts.contours import draw_cord
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel

_DROP = 214  # from the shoulders to the middle of the card, in these paths
# From the right shoulder to the double's left one.
_EDGES = {
    "king": "M 110 -214 C 230 -216 304 -120 304 0 C 304 120 230 216 110 214",
    "queen": "M 100 -206 C 270 -190 250 -70 340 0 C 250 70 270 190 100 206",
    "jack": "M 110 -190 C 200 -170 200 -40 322 10 C 330 130 250 226 110 210",
}
_INNERMOST = path("M 60 -200 C 80 -160 90 -60 90 0 C 90 60 80 160 60 200")


def draw_cloak(easel: Easel, inks: Inks, rank: str, lining: str, edging: str, neck: complex) -> None:
    """Draw a cloak around the middle of the card. It hangs from `neck`: the further aside, the narrower."""
    outline, edges, folds = _cloak_shapes(rank, neck)
    easel.fill(outline, lining)
    easel.detail(folds, inks.line)
    draw_cord(easel, edges, 18 if rank == "king" else 12, edging)


@lru_cache(maxsize=16)
def _cloak_shapes(rank: str, neck: complex) -> tuple[Shape, Shape, Shape]:
    """Return a cloak's outline, its two edges and its folds."""
    across, down = 1 - abs(neck.real) / 330, neck / -_DROP
    # It scales x by `across`, and slants y so that the shoulders meet the neck.
    fit = Affine((across - 1j * down) / 2, (across + 1j * down) / 2)
    edge = path(_EDGES[rank]).transformed(fit)
    outline = edge.joined(Path(edge.rotated(180).curves.reversed()))
    return outline, edge.around(2), edge.toward(_INNERMOST.transformed(fit), 6).around(2)
