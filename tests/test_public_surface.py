"""What users may rely on. A line that leaves public_surface.txt may need an upgrade step in CHANGELOG.md."""

import inspect
import re
import shlex
from importlib import import_module
from pathlib import Path

from pixeltools.cli.main import _all_commands
from pixeltools.recoloring.files.jobs import make_job
from pixeltools.recoloring.options.keywords import RecipeOptions
from scripts.make_reference import (
    CONSTRUCTED,
    MEMBERS,
    PAGE,
    RESULTS,
    SUBJECTS,
    anchor,
    call,
    commands,
    make_page,
)

PACKAGES = ["pixeltools", "procedural", "demos.memory", "demos.roster"]


def names():
    for package in PACKAGES:
        module = import_module(package)
        for name in module.__all__:
            value = getattr(module, name)
            if not inspect.isclass(value):
                yield f"{package}.{name}{call(value)}"
                continue
            yield f"{package}.{name}{call(value) if name in CONSTRUCTED else ''}"
            documented = set(MEMBERS.get(name, "").split())
            for member in sorted(documented & {*dir(value), *getattr(value, "__annotations__", ())}):
                found = getattr(value, member, None)
                is_method = inspect.isfunction(found) or inspect.ismethod(found)
                yield f"{package}.{name}.{member}{call(found) if is_method else ''}"
    yield f"options of recolor_file: {call(make_job)}"
    yield f"options of recolor: {', '.join(RecipeOptions.__annotations__)}"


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


def test_the_reference_is_up_to_date(monkeypatch):
    monkeypatch.setenv("COLUMNS", "37")
    assert PAGE.read_text(encoding="utf-8") == make_page(), "Run: python -m scripts.make_reference"


def test_the_reference_lists_every_public_name():
    listed = [(one.package, name) for one in SUBJECTS for name in one.names.split() if name not in RESULTS]
    assert sorted(listed) == sorted((one, name) for one in PACKAGES for name in import_module(one).__all__)


def test_the_reference_describes_every_public_member():
    page = PAGE.read_text(encoding="utf-8")
    for name, members in MEMBERS.items():
        section = page.partition(f"\n#### class `{name}`\n")[2].partition("\n#### ")[0]
        described = " ".join(
            re.findall(r"^(?:\| `[^|]*\| \S|##### .*|It also has .*)", section, re.MULTILINE)
        )
        assert [one for one in members.split() if not re.search(f"[`.]{one}`", described)] == [], name


def test_the_reference_lists_every_flag_under_its_command():
    page = PAGE.read_text(encoding="utf-8")
    for name, parser in commands(_all_commands()):
        section = page.partition(f"\n### `{name}`\n")[2].partition("\n##")[0]
        flags = parser._option_string_actions.keys() - {"-h", "--help"}
        assert section and [flag for flag in flags if f"`{flag}`" not in section] == [], name


def test_no_two_headings_of_the_reference_share_an_anchor():
    anchors = [anchor(one) for one in re.findall(r"^#+ (.*)", PAGE.read_text(encoding="utf-8"), re.MULTILINE)]
    assert len(anchors) == len(set(anchors))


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
