"""What `recolor` says about one file: how much changed, or why nothing did."""

import argparse
from typing import TYPE_CHECKING

from pixeltools.color.parsing import RGB
from pixeltools.errors import counted

from .terminal import percent

if TYPE_CHECKING:  # What needs numpy is imported where it is used, to keep --help quick.
    from pixeltools.files.document import Frame
    from pixeltools.recoloring.files.jobs import RecolorJob
    from pixeltools.recoloring.report import Report

_MAX_LISTED = 5  # colours, when nothing changed


def describe_result(
    report: "Report", original: "Frame | dict[RGB, float]", job: "RecolorJob", arguments: argparse.Namespace
) -> str:
    """Describe a result. `original` is the picture's first frame, or an SVG's colours with their areas."""
    if isinstance(original, dict):
        return _describe_svg_changes(report, original)
    return (
        _describe_changes(report, arguments) if report.changed else _describe_no_change(original, job, report)
    )


def _describe_changes(report: "Report", arguments: argparse.Namespace) -> str:
    sentences = [f"Changed {percent(report.share)} of the pixels.", *_describe_matches(report)]
    if report.remarks.spared_people:
        sentences.append("Spared skin and hair of that colour; --include-skin changes them too.")
    if report.remarks.landed_on and arguments.target:
        sentences.append(
            f"It came out as {report.remarks.landed_on}; add --match to get {arguments.target[0]} itself."
        )
    return " ".join(sentences)


def _describe_matches(report: "Report") -> list[str]:
    """Say which of the picture's colours were taken for a name, and which colours were not found."""
    sentences = [f"Took {color} for {name}." for name, color in report.remarks.took.items()]
    return sentences + [f"Nothing matched {label}." for label in report.remarks.unmatched]


def _describe_svg_changes(report: "Report", areas: dict[RGB, float]) -> str:
    if report.changed:
        changed = f"Changed {report.changed} of {counted(report.total, 'colour')}."
        return " ".join([changed, *_describe_matches(report)])

    from pixeltools.color.main_colors import swatches_of

    listed = ", ".join(f"{one.hex} ({one.name})" for one in swatches_of(areas)[:_MAX_LISTED]) or "none"
    return f"No colours changed. The main ones are {listed}. Give one to --from, in quotes."


def _describe_no_change(original: "Frame", job: "RecolorJob", report: "Report") -> str:
    from pixeltools.color.main_colors import palette
    from pixeltools.files.metadata.profiles import to_srgb

    step = max(1, round((original.pixels.size / 1e6) ** 0.5))  # Leaves about a million samples.
    colors = palette(to_srgb(original.pixels[::step, ::step], original.metadata.icc), _MAX_LISTED)
    if not colors:
        return "No pixels changed: the image is fully transparent."
    listed = ", ".join(f"{one.hex} ({one.name}, {percent(one.share)})" for one in colors)
    if job.recipe.selects_nothing:
        return f"No pixels changed: it is {'opaque' if job.recipe.flattens else 'in the palette'} already."
    if not job.recipe.swaps:
        return "No pixels changed: what was chosen is transparent, is spared, or has that colour already."
    if job.recipe.spared_colors or job.recipe.spared_things:
        return (
            f"No pixels changed: --except spares the colour, or there is none. The main colours are {listed}."
        )
    if job.recipe.at:
        x, y = map(int, job.recipe.at[0])
        there = palette(to_srgb(original.pixels[y : y + 1, x : x + 1], original.metadata.icc))
        found = f"{there[0].hex} ({there[0].name})" if there else "transparent"
        return (
            f'No pixels changed: the point {x},{y} is {found}. To change that colour, add --from "@{x},{y}".'
        )
    where = " in the chosen area" if job.recipe.is_local else ""
    advice = (
        "Leave out --from to take the whole thing."
        if job.recipe.has_objects
        else 'Give one to --from, in quotes, or pick with --from "@X,Y".'
    )
    if report.remarks.spared_people:
        advice += " Skin and hair were spared; --include-skin changes them too."
    return f"No pixels changed{where}. The main colours are {listed}. {advice}"
