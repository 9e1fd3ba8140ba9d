"""What `deck` writes to start from: a theme, a layout, or a whole project."""

import sys
from pathlib import Path

from pixeltools.cli import check_replaceable, say
from pixeltools.errors import UsageError, suggestion
from pixeltools.files import record_writes, write_file
from pixeltools.runtime import quote_path
from procedural.cards.layouts.reading import FILE_NAME, join_choices, shipped_layouts


def print_toml(text: str, path: str | None, kind: str, force: bool) -> None:
    """Write a theme or a layout, as `kind` says, to a file or to standard output."""
    if path and not path.lower().endswith(".toml"):
        raise UsageError(f"--print-{kind} writes to the screen, or to a file whose name ends in .toml.")
    if path:  # Its name may have been meant as the file to read.
        check_replaceable(
            [path], force, f"To draw with it, write --{kind} {quote_path(path)}. Else choose another name"
        )
    sys.stdout.flush()
    with record_writes(path or "-"):
        write_file(path or "-", [text.encode()])


def _find_shipped_layout(name: str) -> Path:
    layouts = shipped_layouts()
    if name.lower() not in layouts:
        hint = suggestion(name, layouts) or f" Use {join_choices(layouts)}."
        raise UsageError(f"there is no shipped layout {name!r}.{hint}")
    return layouts[name.lower()]


def print_layout(name: str, path: str | None, force: bool) -> None:
    file = _find_shipped_layout(name)
    print_toml(file.read_text(encoding="utf-8"), path, "layout", force)
    if file.name == FILE_NAME:
        say(f"note: it needs its sheet and art. To get them too, write: pixeltools deck --new {name} FOLDER")


def new_project(name: str, folder: str | None, quiet: bool, force: bool) -> None:
    """Copy a shipped layout, with its sheet and art, into a folder."""
    file = _find_shipped_layout(name)
    if not folder:
        raise UsageError(f"say where the project goes, as in: pixeltools deck --new {name} my-game")
    if file.name != FILE_NAME:
        raise UsageError(f"{name} is a design without a sheet. Write it out with --print-layout {name}.")
    target = Path(folder)
    sources = sorted(path for path in file.parent.rglob("*") if path.is_file())
    copies = {target / path.relative_to(file.parent): path for path in sources}
    check_replaceable(copies, force, "Choose another folder")
    for copy, source in copies.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        with record_writes(copy):
            write_file(copy, [source.read_bytes()])
    if not quiet:
        out, layout = (quote_path(target / one) for one in ("out", FILE_NAME))
        say(
            f"Edit cards.csv and {FILE_NAME} in {target}. To see them: pixeltools deck {out} --layout {layout} --watch"
        )
