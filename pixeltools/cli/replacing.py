"""The one rule for files: a command replaces a file only if the user plainly named it, or pixeltools wrote it.

A deck's folder follows the same rule in `procedural.export.staging`.
"""

import argparse
from collections.abc import Iterable
from pathlib import Path

from pixeltools.files.format_table import READABLE
from pixeltools.files.paths import PathLike, without_fragment
from pixeltools.files.safety.overwriting import is_same_file
from pixeltools.files.safety.written import overwrite_refusal, users_files


def add_force(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument(
        "--force",
        action="store_true",
        help="also replace files that pixeltools did not write, or that have changed",
    )


def check_replaceable(outputs: Iterable[PathLike], force: bool, way_out: str = "Choose another name") -> None:
    """Refuse outputs that would replace the user's own files."""
    if not force and (found := list(users_files(outputs))):
        raise overwrite_refusal(found, way_out)


def check_named_output(output: PathLike, input: PathLike | None, force: bool) -> None:
    """Refuse to replace a user's file beside the input and of its format: *.jpg may have named it by accident."""
    if (
        input
        and not is_same_file(input, output)
        and _are_siblings_of_one_format(Path(without_fragment(input)), Path(output))
    ):
        check_replaceable([output], force)


def _are_siblings_of_one_format(one: Path, other: Path) -> bool:
    return is_same_file(one.absolute().parent, other.absolute().parent) and _format_name(one) == _format_name(
        other
    )


def _format_name(path: Path) -> str:
    """Return the format that the extension stands for, which is the same for .JPG and .jpeg."""
    extension = path.suffix.lower()[1:]
    return next((kind.name for kind in READABLE if extension in kind.extensions), extension)
