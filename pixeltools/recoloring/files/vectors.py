"""Recolouring an SVG. Each colour gets one result: the one that its shapes would get as pixels."""

import gzip
import os
from itertools import compress

import numpy as np

from pixeltools.arrays.pixels import Bytes, Floats, Mask
from pixeltools.color import oklab
from pixeltools.color.inks import CORE_DISTANCE, NEAR_DISTANCE, Color
from pixeltools.color.palette_matching import nearest_entries
from pixeltools.color.parsing import RGB
from pixeltools.files.paths import PathLike
from pixeltools.files.reading import open_editable_svg
from pixeltools.files.safety.atomic import check_writable, write_file
from pixeltools.files.safety.permissions import permissions_from
from pixeltools.recoloring.options.recipe import Recipe
from pixeltools.recoloring.paint.choice import Appearance, choose_paint
from pixeltools.recoloring.remarks import describe_own_versions
from pixeltools.recoloring.report import Remarks, Report
from pixeltools.recoloring.select.own_versions import add_flat_versions
from pixeltools.recoloring.select.segmentation import features_of, hue_gap
from pixeltools.recoloring.select.sources import make_sources
from pixeltools.recoloring.source import Source, to_color
from pixeltools.svg.editing import EditableSvg
from pixeltools.svg.shapes import PaintedShape

_NO_PIXELS = np.zeros((1, 1, 3), np.uint8)
_SAME_HUE = 10  # degrees
_ROUNDING = 1e-3  # An `oklab.distance` that is no difference.
_MAX_HOSTS = 2000  # The largest shapes, on which others may lie.
_OUTWARD = np.array([-1, -1, 1, 1])  # for a box's left, top, right and bottom


def recolor_svg(recipe: Recipe, input: PathLike, output: PathLike) -> tuple[Report, dict[RGB, float]]:
    """Recolour an SVG file. The report counts colours, not pixels. With it come the old colours and their areas."""
    check_writable(output)
    drawing = open_editable_svg(input)
    areas = drawing.areas()
    new_colors, remarks = _map_colors(recipe, drawing, areas) if areas else ({}, Remarks())
    data = drawing.with_colors(new_colors)
    if os.fspath(output).lower().endswith(".svgz"):
        data = gzip.compress(data, mtime=0)
    write_file(output, [data], permissions_from([input]))
    warnings = list(drawing.warnings(new_colors))
    changed = len(new_colors.keys() & drawing.replaceable_colors())
    return Report(input, output, changed, len(areas), warnings, remarks=remarks), areas


def recolor_markup(recipe: Recipe, markup: str) -> str:
    """Recolour an SVG that is given as text."""
    drawing = EditableSvg(markup.encode())
    areas = drawing.areas()
    return drawing.with_colors(_map_colors(recipe, drawing, areas)[0]).decode() if areas else markup


def _map_colors(
    recipe: Recipe, drawing: EditableSvg, areas: dict[RGB, float]
) -> tuple[dict[RGB, RGB | None], Remarks]:
    """Find what each colour that changes becomes, and make the remarks."""
    colors = np.array(list(areas), np.uint8).T
    weights = np.array(list(areas.values()))
    results = np.vstack([colors, np.full_like(colors[0], 255)]).astype(np.float32)
    sources = make_sources(recipe, _NO_PIXELS, None)
    if not recipe.exact:
        sources = add_flat_versions(sources, colors, weights, recipe.tolerance)

    if recipe.palette:
        entries = np.array(recipe.palette).T
        results[:3] = entries[:, nearest_entries(colors, entries)]
    choices = list(zip(sources, _assign_colors(recipe, drawing, sources, colors), strict=True))
    for source, chosen in choices:
        if source.spares:
            results[:3, chosen] = colors[:, chosen]
        elif source.target is None:
            results[3, chosen] = 0
        elif chosen.any():
            results[:3, chosen] = _repaint(recipe, source, source.target, colors[:, chosen], weights[chosen])

    new_colors: dict[RGB, RGB | None] = {}
    for old, (red, green, blue, alpha) in zip(areas, np.rint(results).astype(int).T.tolist(), strict=True):
        if not alpha:
            new_colors[old] = None
        elif (red, green, blue) != old:
            new_colors[old] = (red, green, blue)
    given = {source.ink.color for source in sources if source.name is None}
    for wide, plain in drawing.wide_gamut_fallbacks().items():
        if plain in new_colors and (plain in given or wide not in new_colors):
            new_colors[wide] = new_colors[plain]
    matched = {source.label for source, chosen in choices if chosen.any()}
    labels = dict.fromkeys(source.label for source in sources if source.label)
    unmatched = tuple(label for label in labels if label not in matched)
    return new_colors, Remarks(describe_own_versions(sources), unmatched=unmatched)


def _assign_colors(recipe: Recipe, drawing: EditableSvg, sources: list[Source], colors: Bytes) -> list[Mask]:
    """Select each source's colours. One that several would take goes to the nearest."""
    if not sources:
        return []
    gaps = [oklab.distance(colors.astype(np.float32), np.array(source.ink.color)) for source in sources]
    if recipe.exact:
        claims = [gap <= recipe.tolerance + _ROUNDING for gap in gaps]
    else:
        claims = [_select_colors(source, drawing, colors) for source in sources]
    nearest = np.where(claims, gaps, np.inf).argmin(axis=0)
    return [claim & (nearest == number) for number, claim in enumerate(claims)]


def _select_colors(source: Source, drawing: EditableSvg, colors: Bytes) -> Mask:
    """Select the source's colours, and the pale or dull shades that share a gradient with one or lie on its shape."""
    reading = source.ink.read(colors)
    chosen: Mask = reading.clear
    if not source.ink.has_hue or source.target is None or not chosen.any():
        return chosen
    listed: list[RGB] = [(red, green, blue) for red, green, blue in colors.T.tolist()]
    clear = set(compress(listed, chosen))
    hosts = sorted(
        (one for one in drawing.shapes.drawn if clear & set(one.colors)), key=lambda one: -one.area
    )
    in_gradients = {color for host in hosts for color in host.colors}
    features = features_of(colors)
    is_akin = (hue_gap(features[:, :, None], features[:, None, chosen]) < _SAME_HUE).any(axis=1)
    shades = set(compress(listed, is_akin | (reading.distance < CORE_DISTANCE))) - clear
    lying_on = _find_shades_on(hosts[:_MAX_HOSTS], shades, drawing)
    joins = np.array([color in in_gradients or color in lying_on for color in listed])
    result: Mask = chosen | (joins & (reading.distance < NEAR_DISTANCE) & (reading.amount > 0))
    return result


def _find_shades_on(hosts: list[PaintedShape], shades: set[RGB], drawing: EditableSvg) -> set[RGB]:
    """Find the shades that paint a shape within the box of a host."""
    boxes = np.array([host.box for host in hosts]).reshape(-1, 4) * _OUTWARD
    found: set[RGB] = set()
    for shape in drawing.shapes.drawn:
        own = shades.intersection(shape.colors) - found
        # Curves are measured by their control points, so a shape may seem to stick out a little.
        if own and ((shape.box * _OUTWARD - boxes).max(axis=1) <= shape.box.outline / 40).any():
            found |= own
    return found


def _repaint(recipe: Recipe, source: Source, target: Color, colors: Bytes, weights: Floats) -> Floats:
    before = colors.astype(np.float32)
    if recipe.exact:
        after = np.repeat(np.array(target, np.float32)[:, None], before.shape[1], axis=1)
    else:
        typical = to_color(before[:, _typical_index(source, colors, weights)])
        paint = choose_paint(source, Appearance(typical, 0, before), recipe.match)
        after = (before + paint.change(before)).clip(0, 255)
    return oklab.with_lightness_of(after, before) if recipe.keep_lightness else after


def _typical_index(source: Source, colors: Bytes, weights: Floats) -> int:
    """Find the very colour that was given by its numbers, if the drawing has it, or else the one that paints most."""
    is_given = np.equal(colors.T, source.ink.color).all(axis=1)
    if source.name is None and is_given.any():
        return int(is_given.argmax())
    return int(np.argmax(np.where(source.ink.read(colors).clear, weights, -1)))
