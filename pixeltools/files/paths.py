"""File names that mean more than a file: `-` for a standard stream, and `art.svg#id` for an element."""

import os
from collections.abc import Iterable
from pathlib import Path

PathLike = str | os.PathLike[str]
STANDARD_STREAM = "-"
SVG_SUFFIXES = (".svg", ".svgz")


def is_svg_name(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).lower().endswith(SVG_SUFFIXES)


def without_fragment(path: str | os.PathLike[str]) -> str:
    """`art.svg#id` names an element of the file art.svg, unless a file has that whole name."""
    name = os.fspath(path)
    file = name.rpartition("#")[0]
    return file if is_svg_name(file) and not os.path.lexists(name) else name


def is_svg_reference(path: str | os.PathLike[str]) -> bool:
    return is_svg_name(without_fragment(path))


def without_twins(paths: Iterable[Path]) -> list[Path]:
    """Without each SVG that lies beside an image of the same name, which is the same picture again."""
    every = list(paths)
    images = {path.with_suffix("") for path in every if not is_svg_name(path)}
    return [path for path in every if not (is_svg_name(path) and path.with_suffix("") in images)]
