"""`{Name:slug}`: a cell as a file's name, and the file or SVG element that it means."""

import os
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from pixeltools import PixeltoolsError
from pixeltools.errors import series
from pixeltools.files import audit_read, is_svg_name, svg_ids

_LATIN_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_MINUS = re.compile(r"(?<![^\s/#])[-−–](?=\d)")
_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "'": "", "’": ""}
)


def slug(text: str) -> str:
    """Write text in small letters, without accents, and with a hyphen between its words."""
    plain = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold())).translate(_PLAIN_LETTERS)
    plain = _MINUS.sub("minus ", plain)  # Or "-1 coin" would find the picture of "+1 coin".
    words = "".join(one if unicodedata.category(one)[0] in "LMN" else " " for one in plain).split()
    return unicodedata.normalize("NFC", "-".join(words)) or text


class SlugFinder:
    """Finds files and SVG ids by their slugs. Each folder and SVG is listed once."""

    def __init__(self) -> None:
        self._listings: dict[Path, dict[str, list[str]]] = {}

    def respell(self, folder: Path, written: str) -> str:
        """Spell a path as its folders, file and id really are spelt. A part that is not found stays as it is."""
        file, _, element_id = written.replace("\\", "/").rpartition("#")
        if not is_svg_name(file):
            file, element_id = written.replace("\\", "/"), ""
        path = Path()
        for part in Path(file).parts:
            path /= self._real_name(folder / path, part, written)
        if element_id and os.path.isfile(folder / path):
            return f"{path.as_posix()}#{self._real_name(folder / path, element_id, written)}"
        return f"{path.as_posix()}#{element_id}".removesuffix("#")

    def _real_name(self, place: Path, name: str, written: str) -> str:
        if place not in self._listings:
            audit_read(place, written)
            self._listings[place] = _by_slug(_names_in(place))
        listing = self._listings[place]
        found = listing.get(slug(name)) or listing.get(f"{slug(name)}.") or [name]
        if len(found) > 1:
            raise PixeltoolsError(
                f"{written!r} could be {series(map(repr, sorted(found)), 'or')}. Rename one."
            )
        return found[0]


def _names_in(place: Path) -> Iterable[str]:
    """List the ids in an SVG, or the files in a folder that are not hidden."""
    if is_svg_name(place) and os.path.isfile(place):
        return svg_ids(place)
    return [name for name in os.listdir(place) if not name.startswith(".")] if os.path.isdir(place) else []


def _by_slug(names: Iterable[str]) -> dict[str, list[str]]:
    """Group names by their slug. A path may leave out the extension, so each is also under its stem's and a dot."""
    groups: dict[str, list[str]] = {}
    for name in names:
        for key in (slug(name), f"{slug(os.path.splitext(name)[0])}."):
            groups.setdefault(key, []).append(name)
    return groups
