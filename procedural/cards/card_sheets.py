"""What every sheet or folder of cards has in common: usual headings, counts, and the files that it names."""

import os
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pixeltools import PixeltoolsError
from pixeltools.errors import suggestion
from pixeltools.files import PICTURE_SUFFIXES, Embedded, audit_read, without_duplicate_svgs, without_fragment

USUAL_HEADINGS = {
    "title": (
        *("name", "word", "words", "term", "front", "question"),
        *("card", "card name", "card title", "caption", "label"),
    ),
    "text": ("rules", "rules text", "description", "body", "effect", "ability"),
    "image": (
        *("picture", "photo", "art", "artwork", "img", "pic"),
        *("file", "file name", "image file", "image path"),
    ),
    "count": ("qty", "quantity", "copies", "amount"),
    "color": ("colour",),
    "corner": ("cost", "value", "points"),
    "pair_title": (
        *("pair", "pair name", "pair word", "partner"),
        *("answer", "translation", "back", "definition", "meaning"),
    ),
    "pair_image": ("pair picture", "pair photo", "partner image"),
}
_UNREADABLE_SUFFIXES = (".psd", ".dng", ".cr2", ".nef", ".jxl")


def title_of(picture: Path | Embedded) -> str:
    """Return a picture's name as words, without its extension or underscores. For `a.svg#id`, use the id."""
    if isinstance(picture, Embedded):
        return picture.name
    if element_id := str(picture).removeprefix(without_fragment(picture))[1:]:
        return element_id.replace("_", " ")
    # An old archive's names are in Latin-1, which Python hands over as stray bytes.
    stem = re.sub(
        "[\udc80-\udcff]", lambda byte: os.fsencode(byte[0]).decode("cp1252", "replace"), picture.stem
    )
    return unicodedata.normalize("NFC", stem).replace("_", " ")


def pictures_in(folder: Path) -> tuple[list[Path], list[str]]:
    """List a folder's pictures in natural order (2 before 10), with a warning about any that cannot be read."""
    audit_read(folder)
    files = [path for path in folder.absolute().iterdir() if path.is_file() and not path.name.startswith(".")]
    pictures = without_duplicate_svgs(path for path in files if path.suffix.lower() in PICTURE_SUFFIXES)
    if not pictures:
        raise PixeltoolsError(
            f"{folder} holds no pictures. Name the folder that they are in, or a spreadsheet."
        )
    unreadable = sorted(path.name for path in files if path.suffix.lower() in _UNREADABLE_SUFFIXES)
    verb = "was" if len(unreadable) == 1 else "were"
    warnings = [f"{', '.join(unreadable)} cannot be read, and {verb} passed over."] if unreadable else []
    return sorted(pictures, key=natural_order), warnings


def natural_order(path: Path) -> list[str]:
    parts = re.split(r"(\d+)", path.name.casefold())
    return [part.zfill(20) if part.isdecimal() else part for part in parts] + [path.name]


def parse_count(cell: str) -> int:
    """Parse a number of copies, such as "3", "x3" or "3.0"."""
    # 000 is what is left of 1,000 after a comma has divided it.
    if whole := re.fullmatch(r"[x×+']?\s*((?!000\b)\d{1,9})(?:[.,]0{1,2})?\s*[x×]?", cell):
        return int(whole[1])
    raise PixeltoolsError(f"{cell!r} is not a count. Write a whole number from 0, without separators.")


def find_file(folder: Path, written: str, owner: str = "sheet") -> Path:
    """Find a file from a path as typed on any system: with either slash, and in any case if that is unambiguous."""

    def plain(name: str) -> str:
        return unicodedata.normalize("NFC", name).casefold()

    path, name = folder, written.strip('"').replace("\\", "/")
    fragment = str(folder / name).removeprefix(without_fragment(folder / name))
    audit_read(without_fragment(folder / name), written)
    try:
        for part in Path(name.removesuffix(fragment)).parts:
            if not (path / part).exists() and path.is_dir():
                audit_read(path, written)
                names = [child.name for child in path.iterdir()]
                alike = [name for name in names if plain(part) in (plain(name), plain(Path(name).stem))]
                if len(alike) != 1:
                    hint = suggestion(part, names) or f" Paths start from the {owner}'s folder."
                    raise PixeltoolsError(f"there is no file {written!r}.{hint}")
                part = alike[0]
            path /= part
    except PixeltoolsError:
        raise
    except (OSError, ValueError):
        raise PixeltoolsError(f"{written!r} is not a usable path.") from None
    return Path(f"{path.absolute()}{fragment}")


def files_named(folder: Path, written: Iterable[str]) -> list[Path]:
    """Find the files of these names, and skip those that do not exist."""
    files = []
    for name in set(written) - {""}:
        with suppress(PixeltoolsError):
            files.append(find_file(folder, name))
    return files
