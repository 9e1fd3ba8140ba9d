"""What the picture holds, whatever is asked of it: its surfaces, and which of them are skin or hair."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from ...arrays import Floats, Mask
from ...grids import spread
from ...inks import NEAR, RELATED, Ink, Reading
from ...parallel import both
from ...proxy import Cell, Proxy
from . import segmentation
from .people import people_in, person_likelihood
from .segmentation import Regions, color_distance

_FAINT = 6  # An amount of ink below this has no reliable hue.
_ALIKE = 0.12  # `color_distance`
_LEAST_PHOTO_SIDE = 48  # cells
_LEAST_GRAINY_CELLS = 600


@dataclass(frozen=True)
class Evidence:
    """Its arrays have a value for each surface, unless they say that they are of cells."""

    proxy: Proxy
    patches: Regions
    surfaces: Regions
    colors: Floats
    """`(3, surfaces)`: the mean of each."""
    flatness: Floats
    """The share of each surface that is flat or lies beside flat colour."""
    person_likelihood: Floats
    """Of skin or hair, for each cell, as the network gave it."""
    people: Mask
    """The cells of skin and hair, to the picture's own edges."""

    @cached_property
    def is_person(self) -> Mask:
        return self.surfaces.mean(self.people) > 0.5

    @cached_property
    def person_share(self) -> Floats:
        """The mean of `person_likelihood`."""
        return self.surfaces.mean(self.person_likelihood)

    @cached_property
    def smooth_share(self) -> Floats:
        return self.surfaces.mean(self.proxy.smooth)

    @cached_property
    def is_flat(self) -> Mask:
        return self.flatness > 0.8

    @cached_property
    def brightness(self) -> Floats:
        """The largest channel."""
        top: Floats = self.colors.max(axis=0)
        return top

    @cached_property
    def saturation(self) -> Floats:
        return saturation_of(self.colors)

    def without_people(self) -> "Evidence":
        return replace(self, people=np.zeros_like(self.people), person_likelihood=0 * self.person_likelihood)

    def without_people_like(self, cell: Cell) -> "Evidence":
        """What is pointed at is meant, be it skin or cloth that passed for skin. The rest of the person is not."""
        features = self.surfaces.features
        is_alike = color_distance(features, features[:, [self.surfaces.at(cell)]]) < _ALIKE
        kept = ~self.surfaces.on_grid(is_alike)
        return replace(self, people=self.people & kept, person_likelihood=self.person_likelihood * kept)

    def read(self, ink: Ink) -> Reading:
        """Of each surface's mean colour."""
        return ink.read(np.rint(self.colors).astype(np.uint8))


def saturation_of(colors: Floats) -> Floats:
    share: Floats = np.ptp(colors, axis=0) / np.maximum(colors.max(axis=0), 1)
    return share


def related_cells(proxy: Proxy, cells: Reading) -> Mask:
    """Of the ink's colour or a neighbouring one."""
    is_related = (
        cells.distance < RELATED if cells.richer is None else (cells.distance < RELATED) | cells.richer
    )
    result: Mask = is_related & (cells.amount >= _FAINT) & proxy.visible
    return result


def leaves_doubt(proxy: Proxy, ink: Ink) -> bool:
    """False for flat art in unrelated colours, where each pixel speaks for itself and no evidence is needed."""
    cells = proxy.read(ink)
    doubtful = related_cells(proxy, cells) & proxy.smooth
    return bool((doubtful & ~(cells.clear & spread(proxy.flat))).any())


def is_photographed(proxy: Proxy) -> bool:
    """Whether any part is large and grainy enough for the networks, which know only photographs."""
    if min(proxy.shape) < _LEAST_PHOTO_SIDE:
        return False
    uneven = np.count_nonzero(proxy.grainy & ~proxy.even)
    return bool(uneven >= _LEAST_GRAINY_CELLS and uneven >= np.count_nonzero(proxy.grainy) / 6)


def could_take_people(proxy: Proxy, ink: Ink) -> bool:
    """Whether the ink reaches any colour that skin or hair can have: warm, dark or grey."""
    cells = proxy.read(ink)
    red, green, blue = proxy.colors
    is_human = (red >= np.maximum(green, blue)) | (np.maximum(green, blue) < 80)
    is_human |= np.ptp(proxy.colors, axis=0) < 12
    return bool((related_cells(proxy, cells) & (cells.distance < NEAR) & is_human & proxy.grainy).any())


@lru_cache(maxsize=3)
def gather_evidence(proxy: Proxy, find_people: bool, threads: int | None = None) -> Evidence:
    def patches() -> Regions:
        return segmentation.patches(proxy, proxy.visible)

    if find_people:
        small, likelihood = both(patches, lambda: person_likelihood(proxy), threads)
    else:
        small, likelihood = patches(), np.zeros(proxy.shape, np.float32)
    surfaces = segmentation.surfaces(small, likelihood)
    colors = np.stack([surfaces.mean(plane) for plane in proxy.colors])
    flatness = surfaces.mean(spread(proxy.flat, 2))
    people = (
        people_in(proxy, small, surfaces, colors, likelihood) if find_people else np.zeros(proxy.shape, bool)
    )
    return Evidence(proxy, small, surfaces, colors, flatness, likelihood, people)
