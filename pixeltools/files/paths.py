"""File names that mean more than a file: `-` for a standard stream, and `art.svg#id` for an element."""

import os
from collections.abc import Iterable
from pathlib import Path

PathLike = str | os.PathLike[str]
STANDARD_STREAM = "-"
SVG_SUFFIXES = (".svg", ".svgz")


def is_svg_name(path: PathLike) -> bool:
    return os.fspath(path).lower().endswith(SVG_SUFFIXES)


def without_fragment(path: PathLike) -> str:
    """Return the file that `art.svg#id` refers to. A file that has that whole name is left as it is."""
    name = os.fspath(path)
    file = name.rpartition("#")[0]
    return file if is_svg_name(file) and not os.path.lexists(name) else name


def is_svg_reference(path: PathLike) -> bool:
    return is_svg_name(without_fragment(path))


def without_duplicate_svgs(paths: Iterable[Path]) -> list[Path]:
    """Drop each SVG that lies beside an image of the same name, which is the same picture again."""
    every = list(paths)
    images = {path.with_suffix("") for path in every if not is_svg_name(path)}
    return [path for path in every if not (is_svg_name(path) and path.with_suffix("") in images)]
