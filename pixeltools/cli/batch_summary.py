"""What `recolor --out-dir` says when it is done."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from pixeltools.errors import counted
from pixeltools.files.paths import PathLike
from pixeltools.recoloring.files.jobs import RecolorJob
from pixeltools.recoloring.report import Report

from .terminal import LOCATION_NOTE

_MAX_NAMED = 10
_MIN_COLORWAY_SHARE = 0.002  # A colourway that changes less of its picture has missed the product.


def describe_totals(reports: list[Report], due: list[PathLike], planned: int) -> str:
    """Count the files written, skipped and failed. `due` has an input per file to write; `planned` counts all."""
    failed = [report for report in reports if report.error]
    bad_inputs = {report.input for report in failed}
    counts = [f"Wrote {counted(sum(source not in bad_inputs for source in due), 'file')}"]
    if skipped := planned - len(due):
        counts.append(f"{skipped:,} skipped")
    if failed:
        counts.append(f"{len(failed):,} failed")
    return "; ".join(counts) + "."


def describe_outcomes(
    reports: list[Report], arguments: argparse.Namespace, if_unchanged: str
) -> Iterator[str]:
    """Yield a line for each thing worth noting, such as the files in which nothing changed."""
    done = [report for report in reports if not report.error and not report.skipped]
    if unchanged := [report for report in done if not report.changed]:
        yield f"Nothing changed in {_list_files(unchanged)}.{if_unchanged}"
    partly = [report for report in done if report.changed]
    for label in dict.fromkeys(label for report in partly for label in report.remarks.unmatched):
        yield f"Nothing matched {label} in {_list_files([one for one in partly if label in one.remarks.unmatched])}."
    if arguments.colorway and (
        barely := [report for report in done if 0 < report.share < _MIN_COLORWAY_SHARE]
    ):
        yield f"Only specks changed in {_list_files(barely)}."
    for name in dict.fromkeys(name for report in done for name in report.remarks.took):
        took = [report for report in done if name in report.remarks.took]
        yield f"Took the picture's own version of {name} in {_list_files(took)}."
    if spared := [report for report in done if report.remarks.spared_people]:
        yield f"Spared skin and hair of that colour in {_list_files(spared)}; --include-skin changes them too."
    if arguments.target and (far := [report for report in done if report.remarks.landed_on]):
        yield f"{_list_files(far)} came out far from the --to colour; add --match to get that colour itself."
    if located := [report for report in done if report.remarks.dropped_location]:
        yield LOCATION_NOTE.format(_list_files(located))


def describe_skipped_svgs(drawings: int, job: RecolorJob) -> str:
    return (
        f"Passed over {counted(drawings, 'SVG file')}, since {job.pixel_option} needs pixels. "
        "Add --format png to draw them first."
    )


def _list_files(reports: list[Report]) -> str:
    """Say how many files there are, and name the first few."""
    names = [Path(report.input).name for report in reports[:_MAX_NAMED]]
    if len(reports) > _MAX_NAMED:
        names.append("…")
    return f"{counted(len(reports), 'file')} ({', '.join(names)})"
