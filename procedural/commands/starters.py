"""What `deck` writes to start from: a theme, a layout, or a whole project."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from pixeltools import PixeltoolsError
from pixeltools.cli.terminal import say
from pixeltools.errors import UsageError, suggestion
from pixeltools.files import leftovers
from pixeltools.files.atomic import write_file

from ..cards.layouts.reading import FILE_NAME, listed, shipped_layouts


def print_toml(text: str, path: str | None, kind: str) -> None:
    """`kind` is theme or layout."""
    if path and not path.lower().endswith(".toml"):
        raise UsageError(f"--print-{kind} writes to the screen, or to a file whose name ends in .toml.")
    if path and os.path.lexists(path):
        raise UsageError(
            f"{path} exists already. Choose another name; to draw with it, write --{kind} {path}."
        )
    sys.stdout.flush()
    write_file(path or "-", [text.encode()])


def _shipped(name: str) -> Path:
    layouts = shipped_layouts()
    if name.lower() not in layouts:
        raise UsageError(
            f"there is no shipped layout {name!r}.{suggestion(name, layouts) or f' Use {listed(layouts)}.'}"
        )
    return layouts[name.lower()]


def print_layout(name: str, path: str | None) -> None:
    file = _shipped(name)
    print_toml(file.read_text(encoding="utf-8"), path, "layout")
    if file.name == FILE_NAME:
        say(f"note: it needs its sheet and art. To get them too, write: pixeltools deck --new {name} FOLDER")


def new_project(name: str, folder: str | None, quiet: bool) -> None:
    file = _shipped(name)
    if not folder:
        raise UsageError(f"say where the project goes, as in: pixeltools deck --new {name} my-game")
    if file.name != FILE_NAME:
        raise UsageError(f"{name} is a design without a sheet. Write it out with --print-layout {name}.")
    target = Path(folder)
    if taken := [target / one.name for one in file.parent.iterdir() if os.path.lexists(target / one.name)]:
        raise UsageError(f"{taken[0]} exists already. Choose another folder.")
    scratch = target / leftovers.temporary_name()
    try:
        # Not their permissions, since an installed package may be read-only.
        for source in sorted(path for path in file.parent.rglob("*") if path.is_file()):
            (copy := scratch / source.relative_to(file.parent)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        for made in list(scratch.iterdir()):
            made.rename(target / made.name)
    except OSError as error:
        raise PixeltoolsError(f"cannot write to {target}: {error.strerror}. Choose another place.") from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    if not quiet:
        out, layout = (shlex.quote(str(target / one)) for one in ("out", FILE_NAME))
        say(
            f"Edit cards.csv and {FILE_NAME} in {target}. To see them: pixeltools deck {out} --layout {layout} --watch"
        )
