"""What users may rely on. A line that leaves public_surface.txt may need an upgrade step in CHANGELOG.md."""

import inspect
import re
import shlex
from importlib import import_module
from pathlib import Path

from pixeltools.cli.main import _all_commands
from pixeltools.cli.parsing import Parser
from pixeltools.recoloring.files.jobs import make_job
from pixeltools.recoloring.options.keywords import RecipeOptions
from tests.locations import ROOT

PACKAGES = ["pixeltools", "procedural", "demos.memory", "demos.roster"]
REFERENCE = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
CONSTRUCTED = {"Picture", "Card", "Deck", "SpriteSheet", "Student", "Portrait"}


def call(function):
    signature = inspect.signature(function)
    parameters = [
        one.replace(annotation=one.empty) for name, one in signature.parameters.items() if name != "self"
    ]
    return str(inspect.Signature(parameters))


def names():
    for package in PACKAGES:
        module = import_module(package)
        for name in module.__all__:
            value = getattr(module, name)
            if not inspect.isclass(value):
                yield f"{package}.{name}{call(value)}"
                continue
            yield f"{package}.{name}{call(value) if name in CONSTRUCTED else ''}"
            row = next(line for line in REFERENCE.splitlines() if line.startswith(f"| `{name}`"))
            documented = {*re.findall(r"`(\w+)`", row), "moved", "scaled", "rotated", "mirrored"}
            for member in sorted(documented & {*dir(value), *getattr(value, "__annotations__", ())}):
                found = getattr(value, member, None)
                is_method = inspect.isfunction(found) or inspect.ismethod(found)
                yield f"{package}.{name}.{member}{call(found) if is_method else ''}"
    yield f"options of recolor_file: {call(make_job)}"
    yield f"options of recolor: {', '.join(RecipeOptions.__annotations__)}"


def commands(table, prefix="pixeltools"):
    for name, module in sorted(table.items()):
        command = import_module(module)
        parser = Parser(name, "", "")
        command.add_arguments(parser)
        yield f"{prefix} {name}", parser
        yield from commands(getattr(command, "SUBCOMMANDS", {}), f"{prefix} {name}")


def surface():
    flags = [
        f"{name} {flag}"
        for name, parser in commands(_all_commands())
        for flag in sorted(parser._option_string_actions)
    ]
    return [*names(), *(line for line in flags if not line.endswith((" -h", " --help")))]


def test_the_surface_is_as_pinned():
    assert (
        surface() == Path(__file__).with_name("public_surface.txt").read_text(encoding="utf-8").splitlines()
    )


def test_the_reference_lists_every_public_name():
    assert [
        name
        for package in PACKAGES
        for name in import_module(package).__all__
        if f"`{name}`" not in REFERENCE
    ] == []


def test_each_help_ends_with_examples_that_parse(cli):
    parsers = dict(commands(_all_commands()))
    for name in parsers:
        examples = (
            cli(f"{name.removeprefix('pixeltools')} --help").out.partition("\nexamples:\n")[2].splitlines()
        )
        assert examples
        for example in examples:
            owner = max((one for one in parsers if f"{example.strip()} ".startswith(f"{one} ")), key=len)
            words = shlex.split(example.strip().removeprefix(owner).partition(">")[0])
            assert "--help" in words or parsers[owner].parse_args(words)
