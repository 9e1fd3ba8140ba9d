"""The `pixeltools` command: finds the sub-command, runs it, and turns errors into one line."""

import argparse
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from pixeltools import __version__
from pixeltools.errors import PixeltoolsError, UsageError, file_errors, suggestion

from . import process
from .parsing import Parser
from .terminal import report, say, warn

# A command is a module with a docstring, `EXAMPLES`, `add_arguments(parser)` and `run(arguments)`.
# It may have commands of its own, in `SUBCOMMANDS`. `pixeltools --help` imports every such module,
# so each imports what needs numpy inside its functions.
_BUILT_IN = {name: f"{__package__}.{name}" for name in ("recolor", "palette", "fill")}
_PLUG_IN_GROUP = "pixeltools.commands"
_EXAMPLES = """
pixeltools recolor in.png out.png --from navy --to mustard --match
pixeltools deck cards.pdf
pixeltools recolor --help
"""


def run() -> NoReturn:
    """Run the console script, and exit."""
    process.prepare()
    warnings.showwarning = lambda message, *_, **__: warn([str(message)])
    process.exit_with(main(sys.argv[1:]))


def main(arguments: Sequence[str]) -> int:
    """Run a command line in this process, and return its exit status."""
    try:
        with file_errors(), process.flushing_stdout():
            return _dispatch(list(arguments))
    except PixeltoolsError as error:
        report(error)
        return 2 if isinstance(error, UsageError) else 1
    except MemoryError:
        say("pixeltools: out of memory. Close other programs, or use a smaller picture.")
        return 1
    except KeyboardInterrupt:
        say("pixeltools: stopped.")
        return 130  # As a shell reports SIGINT.
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        return 141  # As a shell reports SIGPIPE.


def _all_commands() -> dict[str, str]:
    """Map each command to its module, with those that higher layers add through entry points."""
    from importlib.metadata import entry_points  # Slow, so the built-in commands do without.

    return _BUILT_IN | {point.name: point.value for point in entry_points(group=_PLUG_IN_GROUP)}


def _dispatch(arguments: list[str]) -> int:
    name = arguments[0] if arguments else ""
    if name == "--version":
        print(f"pixeltools {__version__}")
        return 0
    commands = _BUILT_IN if name in _BUILT_IN else _all_commands()
    if name in commands:
        return _run_command(f"pixeltools {name}", commands[name], arguments[1:])
    if not name:
        _overview_parser(commands).print_help(sys.stderr)
        return 2
    if name in ("-h", "--help", "help"):
        _overview_parser(commands).print_help()
        return 0
    hint = suggestion(name, commands) or f" The commands are {', '.join(commands)}."
    raise UsageError(f"{name!r} is not a command.{hint}")


def _run_command(name: str, module: str, arguments: list[str]) -> int:
    command = import_module(module)
    inner: dict[str, str] = getattr(command, "SUBCOMMANDS", {})
    word = arguments[0] if arguments else ""
    if inner and word and not word.startswith("-"):
        if word not in inner:
            hint = suggestion(word, inner) or f" After '{name}' comes one of {', '.join(inner)}."
            raise UsageError(f"{word!r} is not one of its commands.{hint}")
        return _run_command(f"{name} {word}", inner[word], arguments[1:])
    description = command.__doc__ or ""
    if inner:
        description += "\n\n" + "\n".join(f"  {word:12}{_summary(inner[word])}" for word in inner)
    parser = Parser(name, description, command.EXAMPLES)
    command.add_arguments(parser)
    # Flags may stand between the paths, but the parser that allows it mishandles "--".
    parse = parser.parse_args if "--" in arguments else parser.parse_intermixed_args
    return int(command.run(parse(arguments)) or 0)


def _summary(module: str) -> str:
    return (import_module(module).__doc__ or "").splitlines()[0]


def _overview_parser(commands: dict[str, str]) -> argparse.ArgumentParser:
    parser = Parser("pixeltools", "Recolour images, draw by code, and make card decks and games.", _EXAMPLES)
    parser.add_argument("--version", action="store_true", help="show the version")
    parser.usage = "%(prog)s COMMAND [options]"
    listed = parser.add_subparsers(title="commands", metavar="COMMAND", parser_class=argparse.ArgumentParser)
    for name, module in commands.items():
        listed.add_parser(name, help=_summary(module))
    return parser
