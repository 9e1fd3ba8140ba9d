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

from pixeltools.color.parsing import parse_color
from pixeltools.errors import PixeltoolsError, UsageError
from pixeltools.files.format_table import SVG, format_named, format_of_output
from pixeltools.files.limits import MAX_PIXELS
from pixeltools.files.paths import STANDARD_STREAM
from pixeltools.files.safety.atomic import check_writable

from .replacing import add_force, check_named_output


@contextmanager
def as_usage() -> Iterator[None]:
    """Turn the block's errors into usage errors, which exit with status 2."""
    try:
        yield
    except PixeltoolsError as error:
        raise UsageError(str(error)) from None


class Parser(argparse.ArgumentParser):
    """A parser with one-line errors. Its help lists arguments, common flags, groups by subject, then the rest."""

    def __init__(self, prog: str, description: str | None, examples: str) -> None:
        super().__init__(
            prog,
            usage="%(prog)s [options]",
            description=description,
            epilog="examples:\n" + textwrap.indent(examples.strip(), "  "),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # An abbreviation would break when a flag is added.
        )
        self._negative_number_matcher = re.compile(r"-\.?\d")  # "-5,3" is a value, not a flag.
        self._positionals.title, self._optionals.title = "arguments", "other"
        self._common = self.add_argument_group("common")
        self.guessed_flags: dict[str, str] = {}
        """For a pattern of flags that do not exist, what to write instead."""

    def list_as_common(self, *flags: str) -> None:
        """Move flags from their subject's group to the top of the help."""
        for flag in flags:
            action = self._option_string_actions[flag]
            for group in self._action_groups:
                if action in group._group_actions:
                    group._group_actions.remove(action)
            self._common._group_actions.append(action)

    def format_help(self) -> str:
        self._action_groups.sort(key=lambda group: group is self._optionals)
        return super().format_help()

    def print_help(self, file: Any = None) -> None:
        print(self.format_help(), end="", file=file)  # argparse itself would hide a full disk.

    def error(self, message: str) -> NoReturn:
        message = message.removeprefix("argument ")
        if not message.endswith((".", "?")):
            message += "." + (self._hint(message) or f" See '{self.prog} --help'.")
        raise UsageError(message)

    def _hint(self, message: str) -> str:
        if unknown := re.match(r"unrecognized arguments:.*? --([\w-]+)", message):
            for pattern, advice in self.guessed_flags.items():
                if re.match(pattern, unknown[1]):
                    return f" {advice}"

            from difflib import get_close_matches

            # Without the dashes, which would make any two flags look alike.
            shown = [flag[2:] for one in self._actions for flag in one.option_strings if flag[1] == "-"]
            nearest = get_close_matches(unknown[1].lower(), shown, n=1, cutoff=0.7)
            nearest += [flag for flag in shown if flag.endswith(f"-{unknown[1]}")]  # --size for --group-size
            return f" Did you mean '--{nearest[0]}'?" if nearest else ""
        if re.match(r"unrecognized arguments: [^-]", message):
            forms = (self.usage or "").replace("%(prog)s", self.prog).splitlines()
            return f" Write: {', or: '.join(form.strip() for form in forms)}"
        if bare := re.search(r"(--[\w-]+): expected one argument", message):
            if not (value := self._option_string_actions[bare[1]].metavar):
                return ""
            # A shell takes #ff0000 for a comment.
            quote = " If it starts with #, put it in quotes." if "COLOR" in value else ""
            return f" Write {bare[1]} {value}.{quote}"
        return ""


def checked(check: Callable[[str], object]) -> Callable[[str], str]:
    """Make an argument type that keeps the text, once `check` has accepted it."""

    def convert(text: str) -> str:
        try:
            check(text)
        except PixeltoolsError as error:
            raise argparse.ArgumentTypeError(str(error)) from None
        return text

    return convert


color = checked(parse_color)


def number(low: float, high: float = math.inf, kind: type = int) -> Callable[[str], Any]:
    """Make an argument type for a number in a range. A whole one may be written as 5e6; digits are never rounded."""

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
    """Make an argument type for comma-separated numbers, as many as in `form`, such as "X,Y"."""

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
        help="refuse a picture of more pixels than this (default: 500e6, which is 500 megapixels)",
    )


def add_seed(parser: argparse.ArgumentParser, default: int | None = 0) -> None:
    parser.add_argument(
        "--seed",
        type=number(0),
        default=default,
        metavar="N",
        help=f"the same seed gives the same result (default: {'a new one' if default is None else default})",
    )


def add_file_options(
    parser: argparse.ArgumentParser,
    background: str = "the colour behind transparency, in a JPEG (default: white)",
    *,
    svg: bool = False,
    edits: bool = True,
) -> None:
    """Add the flags for reading and saving images. `edits` says that the output carries the input's metadata."""

    def check_format(name: str) -> None:
        if not (svg and name.lower() == SVG):
            format_named(name)

    group = parser.add_argument_group("files")
    add = group.add_argument
    add(
        "--format",
        type=checked(check_format),
        help=f"the output's format: png, jpeg, gif, webp, tiff, bmp{', svg' if svg else ''} or avif "
        "(default: by its extension)",
    )
    add(
        "--quality",
        type=number(1, 100),
        metavar="N",
        help="1 to 100, for JPEG, WebP and AVIF (default: as the input)",
    )
    add("--optimize", action="store_true", help="take longer to make the smallest file")
    add("--strip", action="store_true", help="leave out all metadata, such as EXIF and the colour profile")
    if edits:
        add(
            "--keep-location",
            action="store_true",
            help="keep a photo's GPS position, which a copy otherwise loses",
        )
    add("--background", type=color, default="white", metavar="COLOR", help=background)
    add_max_pixels(group)
    existing = parser.add_argument_group("existing files").add_mutually_exclusive_group()
    add_force(existing)
    existing.add_argument("--no-clobber", action="store_true", help="never replace an existing file")


def saving_arguments(arguments: argparse.Namespace) -> dict[str, Any]:
    """Return the flags of `add_file_options` as keywords for `save_options`."""
    names = ("quality", "optimize", "strip", "keep_location", "background")
    return {name: getattr(arguments, name) for name in names}


def check_output(
    path: str,
    input: str | None,
    arguments: argparse.Namespace,
    format: str | None = None,
    *,
    is_svg: bool = False,
) -> None:
    """Refuse an output that cannot or may not be written, before any work is done."""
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
    check_named_output(path, input, arguments.force)
