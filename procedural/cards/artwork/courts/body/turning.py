"""Turning hair and headgear that were drawn from the front, as if they lay on a cylinder."""

from dataclasses import replace

import numpy as np

from pixeltools import Region
from pixeltools.drawing import Combination, Path, PlacedRegion, Shape, Stroke
from pixeltools.geometry import Affine, Curves, Points
from procedural.cards.artwork.easel import Easel

# De Casteljau's weights: a cubic curve's two halves, from its four control points.
_HALVES = (
    np.array(
        [
            [8, 0, 0, 0],
            [4, 4, 0, 0],
            [2, 4, 2, 0],
            [1, 3, 3, 1],
            [1, 3, 3, 1],
            [0, 2, 4, 2],
            [0, 0, 4, 4],
            [0, 0, 0, 8],
        ]
    ).T
    / 8
)


def turned(easel: Easel, shift: float, radius: float) -> Easel:
    """Return a bent copy, whose middle has moved `shift` to the right. Whatever lies beyond `radius` stays."""

    def moved(points: Points) -> Points:
        across = np.clip(points.real / radius, -1, 1)
        result: Points = points + shift * np.cos(across * np.pi / 2) ** 1.5
        return result

    def bent(curves: Curves) -> Curves:
        # Control points stand in for a curve only if it is short.
        halves = (curves.points @ _HALVES).reshape(-1, 4)
        return Curves(moved(halves), 2 * curves.counts, curves.closed)

    def bent_region(region: Region, place: Affine) -> Region:
        match region:
            case Shape():
                return Path(bent(region.curves.transformed(place)))
            case Stroke(line, style):
                return Stroke(bent(line.as_curves().transformed(place)), style.scaled(place.stretch))
            case PlacedRegion(inner, affine):
                return bent_region(inner, place.after(affine))
            case Combination(_, parts):
                return replace(region, parts=tuple(bent_region(part, place) for part in parts))
        raise TypeError(f"only curves can be turned, not {region!r}")

    return easel.with_layers(
        layer._replace(region=bent_region(layer.region, Affine())) for layer in easel.layers
    )
