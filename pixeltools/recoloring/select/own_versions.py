"""A picture's own version of a colour's name: a brick-red door for red, or a sky-blue van for blue."""

import numpy as np

from pixeltools.arrays.pixels import Bytes, Floats, Mask
from pixeltools.color import oklab
from pixeltools.color.inks import DEFAULT_TOLERANCE, MIN_CHROMA, GreyInk, ink_for
from pixeltools.recoloring.source import Source, to_color
from pixeltools.recoloring.tuning import TuningTable

from .analysis import Analysis
from .joining import join_segments
from .names import EARTHY, PASTEL_WARM, in_family
from .segmentation import hue_gap, is_like
from .support import measure_support


class OwnVersionThresholds(TuningTable):
    """Areas are shares of what may change."""

    min_area: float = 0.006
    min_common_area: float = 0.02  # for red, brown and grey, of which most pictures have some
    max_found_area: float = 0.003  # that such a name matches by itself. A red hat rules out a brick wall.
    min_outline_contrast: float = 0.06  # `color_distance`. With less, it is the reddest part of a sunset.
    similar_degrees: float = 45  # of hue, within which what touches a thing may be more of it,
    similar_saturation: float = 0.3  # if the log ratio of their saturations is under this,
    similar_lightness: float = 0.5  # and that of their lightnesses
    min_similar_share: float = 0.6  # of all that. With less, it is only the reddest part of a pink umbrella.
    filling_area: float = 0.8  # A colour with this much needs no outline.


OWN_VERSION = OwnVersionThresholds()


def is_within_tolerance(source: Source, colors: Floats, tolerance: float) -> Mask:
    """Return whether `(3, ...)` colours of a name's family count. At the default tolerance they all do."""
    distances = oklab.distance(colors, np.array(source.ink.color))
    return np.minimum(distances, DEFAULT_TOLERANCE) <= tolerance


def add_own_versions(
    analysis: Analysis, sources: list[Source], areas: Floats, tolerance: float
) -> list[Source]:
    """Append the own version of each name that has one. `areas` is what may change of each segment."""
    shares = areas / max(areas.sum(), 1)
    by_default = [source.at_default_tolerance() for source in sources]
    matches = [measure_support(analysis, source) > 0 for source in by_default]
    taken, versions = np.any(matches, axis=0), []
    for source, matched in zip(by_default, matches, strict=True):
        # A spared name may claim what another source matches. That is what it is for.
        barred = matched if source.spares else taken
        if version := _find_own_version(analysis, source, shares, matched, barred):
            taken = taken | (measure_support(analysis, version) > 0)
            if is_within_tolerance(source, np.array(version.own_version), tolerance):
                versions.append(version)
    return [*sources, *versions]


def _find_own_version(
    analysis: Analysis, source: Source, shares: Floats, matched: Mask, taken: Mask
) -> Source | None:
    """Find the largest thing of the name's family, if the name itself matches less of the picture."""
    if source.name is None:
        return None
    colors = analysis.colors
    family = in_family(source.name, colors)
    if analysis.cast is not None and source.ink.has_hue:
        family &= in_family(source.name, colors / analysis.cast[:, None])
    candidates = family & ~taken & (shares > 0) & ~(analysis.is_partly_flat & PASTEL_WARM.contains(colors))
    if shares[matched].any() or not source.ink.has_hue:
        # Flat colours were chosen on purpose, so a near one is another colour.
        candidates &= ~analysis.is_flat
    if shares[candidates].sum() < OWN_VERSION.min_area:
        return None

    things = join_segments(analysis, np.where(family, 1, -1), analysis.is_person)
    largest = np.argmax(shares * (candidates & things))
    is_same = is_like(colors, colors[:, largest])
    alike = candidates & things & is_same
    area, found = shares[alike].sum(), shares[matched & family & ~is_same].sum()
    is_grey = np.ptp(colors[:, largest]) < MIN_CHROMA
    is_common = source.name == "red" or is_grey or EARTHY.contains(colors)[largest]
    if is_common and shares[matched & family].sum() > area:
        return None
    if is_common and (found > OWN_VERSION.max_found_area or area < OWN_VERSION.min_common_area):
        return None
    thing = analysis.segments.connected_with(alike, things)
    if area < max(found, OWN_VERSION.min_area) or not _stands_apart(analysis, thing):
        return None
    if is_common and source.ink.has_hue and _is_part_of_another(analysis, source.name, thing, int(largest)):
        return None
    mean = np.average(colors[:, alike], axis=1, weights=shares[alike])
    return _make_version(source, np.rint(mean), is_flat=bool(analysis.is_flat[largest]))


def _stands_apart(analysis: Analysis, members: Mask) -> bool:
    """Return whether these segments end at real edges, or fill the picture."""
    (first, second, length, contrast), sizes = analysis.segments.borders, analysis.segments.sizes
    outline = (members[first] != members[second]) & ~(analysis.is_person[first] | analysis.is_person[second])
    is_sharp = contrast[outline].sum() >= OWN_VERSION.min_outline_contrast * length[outline].sum()
    return bool(is_sharp or sizes[members].sum() > OWN_VERSION.filling_area * sizes.sum())


def _is_part_of_another(analysis: Analysis, name: str, members: Mask, typical: int) -> bool:
    """Return whether these segments have another name on the whole, or go on into much more of a nearby hue."""
    if not in_family(name, np.average(analysis.colors, axis=1, weights=analysis.segments.sizes * members)):
        return True
    segments, saturation = analysis.segments, np.log(analysis.saturation + 0.01)
    similar = hue_gap(segments.features, segments.features[:, [typical]]) < OWN_VERSION.similar_degrees
    similar &= np.abs(saturation - saturation[typical]) < OWN_VERSION.similar_saturation
    similar &= np.abs(segments.features[2] - segments.features[2, typical]) < OWN_VERSION.similar_lightness
    whole = segments.connected_with(members, (similar & ~analysis.is_person) | members)
    return bool(segments.sizes[members].sum() < OWN_VERSION.min_similar_share * segments.sizes[whole].sum())


def add_flat_versions(sources: list[Source], colors: Bytes, areas: Floats, tolerance: float) -> list[Source]:
    """Do as `add_own_versions`, for a list of flat `(3, N)` colours."""
    by_default = [source.at_default_tolerance() for source in sources]
    taken, versions = np.any([source.ink.read(colors).clear for source in by_default], axis=0), []
    for source in by_default:
        version = _find_flat_version(source, colors, areas, taken)
        if version and is_within_tolerance(source, np.array(version.own_version), tolerance):
            versions.append(version)
    return [*sources, *versions]


def _find_flat_version(source: Source, colors: Bytes, areas: Floats, taken: Mask) -> Source | None:
    """Find the own version among a list of flat colours, which need one only if the name matches none of them."""
    if source.name is None or not source.ink.has_hue or source.ink.read(colors).clear.any():
        return None
    exact = colors.astype(np.float32)
    candidates = in_family(source.name, exact) & ~taken & ~PASTEL_WARM.contains(exact)
    if not candidates.any():
        return None
    return _make_version(source, exact[:, np.argmax(np.where(candidates, areas, -1))], is_flat=True)


def _make_version(source: Source, color: Floats, *, is_flat: bool) -> Source:
    """Make an own version's source. Its ink has the name's brightness, so a dark version still gets a dark target."""
    red, green, blue = own = to_color(color)
    scale = max(max(source.ink.color) / max(*own, 1), 1)
    if source.ink.has_hue:
        ink = ink_for((red * scale, green * scale, blue * scale), DEFAULT_TOLERANCE)
    else:
        ink = GreyInk(own, DEFAULT_TOLERANCE)
    return source._replace(ink=ink, own_version=own, is_flat=is_flat)
