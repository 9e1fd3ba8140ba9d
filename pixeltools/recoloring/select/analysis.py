"""What the picture holds, whatever is asked of it: its segments, and which of them are skin or hair."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from pixeltools.arrays.grids import dilate, erode
from pixeltools.arrays.pixels import Floats, Mask
from pixeltools.color.inks import NEAR_DISTANCE, RELATED_DISTANCE, Ink, Reading
from pixeltools.matting.proxy import Cell, Proxy
from pixeltools.recoloring.tuning import TuningTable
from pixeltools.runtime.parallel import run_both

from .light import estimate_color_cast
from .people import SKIN, find_people, predict_cells, predict_people
from .segmentation import Segments, color_distance, find_superpixels, merge_superpixels


class AnalysisThresholds(TuningTable):
    faint_amount: int = 6  # of ink. Less has no reliable hue.
    vivid_distance: int = 52  # ink distance, within which a cell can be vivid
    vivid_amount: int = 46  # of ink
    vivid_saturation: float = 1.1  # times the ink's least
    flat_share: float = 0.8  # of a segment's cells that are flat or beside flat colour
    partly_flat_share: float = 0.3
    pointed_at: float = 0.12  # `color_distance` from skin under a point, within which skin is not spared
    min_photo_side: int = 48  # cells
    min_grainy_area: int = 600  # cells
    min_uneven_share: float = 1 / 6  # of the grainy cells. With less, the shading is drawn.
    dark_hair: int = 80  # levels, below which hair can have any hue
    grey_hair: int = 12  # levels of chroma


ANALYSIS = AnalysisThresholds()


@dataclass(frozen=True, eq=False)
class Analysis:
    """A picture's segments and what is known of them. Arrays have a value for each segment, unless they say cells."""

    proxy: Proxy
    superpixels: Segments
    segments: Segments
    colors: Floats
    """The `(3, segments)` mean colours."""
    flatness: Floats
    """The share of each segment that is flat or lies beside flat colour."""
    person_likelihood: Floats
    """Each cell's likelihood of being skin or hair, as the network gave it."""
    people: Mask
    """The cells of skin and hair, to the picture's own edges."""
    cast: Floats | None
    """The `(3,)` gains of a reddish light."""

    @cached_property
    def is_person(self) -> Mask:
        return self.segments.share(self.people) > 0.5

    @cached_property
    def person_share(self) -> Floats:
        """The mean of `person_likelihood`."""
        return self.segments.mean(self.person_likelihood)

    @cached_property
    def smooth_share(self) -> Floats:
        return self.segments.mean(self.proxy.smooth)

    @cached_property
    def is_flat(self) -> Mask:
        return self.flatness > ANALYSIS.flat_share

    @cached_property
    def is_partly_flat(self) -> Mask:
        return self.flatness > ANALYSIS.partly_flat_share

    @cached_property
    def brightness(self) -> Floats:
        """The largest channel."""
        top: Floats = self.colors.max(axis=0)
        return top

    @cached_property
    def chroma(self) -> Floats:
        """The largest channel minus the smallest."""
        spread: Floats = np.ptp(self.colors, axis=0)
        return spread

    @cached_property
    def saturation(self) -> Floats:
        share: Floats = self.chroma / np.maximum(self.brightness, 1)
        return share

    def without_people(self) -> "Analysis":
        return replace(self, people=np.zeros_like(self.people), person_likelihood=0 * self.person_likelihood)

    def without_people_like(self, cell: Cell) -> "Analysis":
        """Stop sparing the skin that has this cell's colour. The rest of the person is still spared."""
        features = self.segments.features
        is_alike = color_distance(features, features[:, [self.segments.at(cell)]]) < ANALYSIS.pointed_at
        kept = ~self.segments.on_grid(is_alike)
        return replace(self, people=self.people & kept, person_likelihood=self.person_likelihood * kept)

    def ink_shares(self, ink: Ink, in_white_light: bool = False) -> tuple[Floats, Floats]:
        """Return the share of each segment's cells that are clearly the ink, and that lie in a vivid area of it."""
        colors, cells = self.proxy.colors, self.proxy.read(ink)
        clear = cells.clear
        if in_white_light and self.cast is not None:
            colors = np.minimum(colors / self.cast[:, None, None], 255).astype(np.uint8)
            cells = ink.read(colors)
            clear = clear & cells.clear
        vivid = clear & (cells.distance < ANALYSIS.vivid_distance) & (cells.amount > ANALYSIS.vivid_amount)
        ratio = ink.saturation_ratio(cells.amount[vivid], colors.max(axis=0)[vivid])
        vivid[vivid] = ratio > ANALYSIS.vivid_saturation
        return self.segments.share(clear), self.segments.share(erode(vivid))

    def read(self, ink: Ink) -> Reading:
        """Measure the likeness of each segment's mean colour to an ink."""
        return ink.read(np.rint(self.colors).astype(np.uint8))


def related_cells(proxy: Proxy, cells: Reading) -> Mask:
    """Find the cells of the ink's colour or a neighbouring one."""
    is_related = cells.distance < RELATED_DISTANCE
    if cells.richer is not None:
        is_related |= cells.richer
    return is_related & (cells.amount >= ANALYSIS.faint_amount) & proxy.visible


def has_ambiguous_colors(proxy: Proxy, ink: Ink) -> bool:
    """Return whether analysis is needed. In flat art in unrelated colours, each pixel speaks for itself."""
    cells = proxy.read(ink)
    doubtful = related_cells(proxy, cells) & proxy.smooth
    return bool((doubtful & ~(cells.clear & dilate(proxy.flat))).any())


def is_photographed(proxy: Proxy) -> bool:
    """Return whether any part is large and grainy enough for the networks, which know only photographs."""
    if min(proxy.shape) < ANALYSIS.min_photo_side:
        return False
    uneven = np.count_nonzero(proxy.grainy & ~proxy.even)
    grainy = int(np.count_nonzero(proxy.grainy))
    return bool(uneven >= max(ANALYSIS.min_grainy_area, ANALYSIS.min_uneven_share * grainy))


def could_take_people(proxy: Proxy, ink: Ink) -> bool:
    """Return whether the ink reaches any colour that skin or hair can have: warm, dark or grey."""
    cells = proxy.read(ink)
    red, green, blue = proxy.colors
    is_human = (red >= np.maximum(green, blue)) | (np.maximum(green, blue) < ANALYSIS.dark_hair)
    is_human |= np.ptp(proxy.colors, axis=0) < ANALYSIS.grey_hair
    return bool(
        (related_cells(proxy, cells) & (cells.distance < NEAR_DISTANCE) & is_human & proxy.grainy).any()
    )


@lru_cache(maxsize=3)
def analyze(proxy: Proxy, with_people: bool, threads: int | None = None) -> Analysis:
    """Segment the proxy. `with_people` also runs the network, for skin, hair and the colour of the light."""
    if with_people:
        small, likelihood = run_both(lambda: find_superpixels(proxy), lambda: predict_people(proxy), threads)
    else:
        small, likelihood = find_superpixels(proxy), np.zeros(proxy.shape, np.float32)
    segments = merge_superpixels(small, likelihood)
    colors = np.stack([segments.mean(plane) for plane in proxy.colors])
    flatness = segments.share(dilate(proxy.flat, 2))
    people, cast = np.zeros(proxy.shape, bool), None
    if with_people:
        people = find_people(small, segments, colors, likelihood)
        cast = estimate_color_cast(proxy, predict_cells(proxy, SKIN.view).light)
    return Analysis(proxy, small, segments, colors, flatness, likelihood, people, cast)
