"""The argument parser, and the arguments that mean the same in every command."""

import argparse
import math
import os
import re
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from ..color import parse_color
from ..errors import PixeltoolsError, UsageError, suggestion
from ..files.atomic import STANDARD_STREAM, check_writable
from ..files.formats import SVG, format_named, format_of_output
from ..files.limits import MAX_PIXELS


@contextmanager
def as_usage() -> Iterator[None]:
    try:
        yield
    except PixeltoolsError as error:
        raise UsageError(str(error)) from None


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str | None, examples: str) -> None:
        super().__init__(
            prog,
            description=description,
            epilog="examples:\n" + textwrap.indent(examples.strip(), "  "),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # An abbreviation would break when a flag is added.
        )
        self._negative_number_matcher = re.compile(r"-\.?\d")  # "-5,3" is a value, not a flag.

    def print_help(self, file: Any = None) -> None:
        print(self.format_help(), end="", file=file)  # argparse itself would hide a full disk.

    def error(self, message: str) -> NoReturn:
        hint = ""
        if unknown := re.match(r"unrecognized arguments:.*? (--[\w-]+)", message):
            hint = suggestion(unknown[1], self._option_string_actions)
        elif message.endswith("expected one argument"):
            hint = " If it starts with #, put it in quotes."
        message = message.removeprefix("argument ")
        if not message.endswith((".", "?")):
            message += "." + (hint or f" See '{self.prog} --help'.")
        raise UsageError(message)


def checked(check: Callable[[str], object]) -> Callable[[str], str]:
    """An argument type that keeps the text, once `check` has accepted it."""

    def convert(text: str) -> str:
        try:
            check(text)
        except PixeltoolsError as error:
            raise argparse.ArgumentTypeError(str(error)) from None
        return text

    return convert


color = checked(parse_color)


def number(low: float, high: float = math.inf, kind: type = int) -> Callable[[str], Any]:
    def convert(text: str) -> Any:
        try:
            value = float(text)
            if low <= value <= high and math.isfinite(value) and (kind is float or value.is_integer()):
                return int(text) if kind is int and text.isdecimal() else kind(value)
        except ValueError:
            pass
        span = f"from {low} to {high}" if high < math.inf else f"of at least {low}"
        raise argparse.ArgumentTypeError(f"{text!r} is not a {'whole ' if kind is int else ''}number {span}.")

    return convert


def numbers(form: str, kind: type = int) -> Callable[[str], tuple[Any, ...]]:
    """Comma-separated numbers, as many as in `form`, such as "X,Y"."""

    def convert(text: str) -> tuple[Any, ...]:
        try:
            values = tuple(kind(part) for part in text.strip("@() ").split(","))
            if len(values) == form.count(",") + 1 and all(map(math.isfinite, values)):
                return values
        except (ValueError, OverflowError):
            pass
        raise argparse.ArgumentTypeError(
            f"{text!r} is not {form} in {'whole ' if kind is int else ''}numbers."
        )

    return convert


def add_quiet(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-q", "--quiet", action="store_true", help="print only warnings and errors")


def add_max_pixels(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument(
        "--max-pixels",
        type=number(1),
        default=MAX_PIXELS,
        metavar="N",
        help="largest frame to read (default: 500e6)",
    )


def add_seed(parser: argparse.ArgumentParser, default: int | None = 0) -> None:
    parser.add_argument(
        "--seed", type=number(0), default=default, metavar="N", help="the same seed gives the same result"
    )


def add_file_options(
    parser: argparse.ArgumentParser, background: str = "replaces transparency in JPEG", *, svg: bool = False
) -> None:
    group = parser.add_argument_group("files")
    add = group.add_argument
    add(
        "--format",
        type=checked(lambda name: (svg and name.lower() == SVG) or format_named(name)),
        help=f"png, jpeg, gif, webp, tiff, bmp{', svg' if svg else ''} or avif (default: by extension)",
    )
    add(
        "--quality",
        type=number(1, 100),
        metavar="N",
        help="1 to 100, for JPEG, WebP and AVIF (default: as the input)",
    )
    add("--optimize", action="store_true", help="take longer to make the smallest file")
    add("--strip", action="store_true", help="drop metadata")
    add(
        "--background",
        type=color,
        default="white",
        metavar="COLOR",
        help=background,
    )
    add("--no-clobber", action="store_true", help="never replace an existing file")
    add_max_pixels(group)


def saving_arguments(arguments: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in ("quality", "optimize", "strip", "background")}


def check_output(
    path: str, arguments: argparse.Namespace, format: str | None = None, *, is_svg: bool = False
) -> None:
    """What can be said against an output before any work is done."""
    if path == STANDARD_STREAM:
        if sys.stdout.isatty() and not is_svg:
            raise UsageError("an image cannot be written to a terminal. Redirect it, or give a file name.")
        return
    check_writable(path)
    if not is_svg:
        with as_usage():
            format_of_output(path, format)
    if arguments.no_clobber and os.path.lexists(path):
        raise PixeltoolsError(f"{path} exists already. Choose another name, or leave out --no-clobber.")
