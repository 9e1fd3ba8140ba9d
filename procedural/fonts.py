"""The fonts that ship with the package, and finding one that has a character."""

import os
import sys
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import uharfbuzz as hb

from pixeltools import PixeltoolsError
from pixeltools.errors import suggestion
from pixeltools.regions.curves import Curves
from pixeltools.regions.path_data import Pen

SHIPPED = {
    "slab": "RobotoSlab-Bold.otf",
    "serif": "NotoSerif-Bold.ttf",
    "round": "Quicksand-Bold.ttf",
    "sans": "NotoSans-Regular.ttf",
    "sans-bold": "NotoSans-Bold.ttf",
}
_SCRIPTS = ("", "Arabic", "Hebrew", "Devanagari", "Thai")
_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")


class Font:
    """Measures are in ems, with y down."""

    def __init__(self, path: Path) -> None:
        face = hb.Face(hb.Blob.from_file_path(str(path)))
        if not face.glyph_count:
            raise PixeltoolsError(f"{path} is not a font. Give a .ttf, .otf or .ttc file.")
        self.shaper, self.em = hb.Font(face), 1 / face.upem
        self._glyphs: dict[int, Curves] = {}

    def has(self, character: str) -> bool:
        number = self.shaper.get_nominal_glyph(ord(character))
        # A colour emoji font has the character, but no outline for it.
        return bool(number) and (character.isspace() or len(self.glyph(number).counts) > 0)

    def glyph(self, number: int) -> Curves:
        if number not in self._glyphs:
            pen = _GlyphPen(self.em)
            self.shaper.draw_glyph_with_pen(number, pen)
            self._glyphs[number] = pen.pen.curves()
        return self._glyphs[number]


class _GlyphPen:
    """The pen protocol that HarfBuzz draws with."""

    def __init__(self, em: float) -> None:
        self.pen, self.closePath = (pen := Pen()), pen.close
        for name, draw in (
            ("moveTo", pen.move),
            ("lineTo", pen.line),
            ("qCurveTo", pen.quadratic),
            ("curveTo", pen.cubic),
        ):
            setattr(self, name, lambda *points, draw=draw: draw(*(complex(x, -y) * em for x, y in points)))


@cache
def _font_at(path: Path) -> Font:
    return Font(path)


def _shipped(file: str) -> Font:
    return _font_at(Path(str(files("pixeltools.assets") / "fonts" / file)))


def font_named(name: str) -> Font:
    """A shipped font, or a font file."""
    if name in SHIPPED:
        return _shipped(SHIPPED[name])
    if not Path(name).is_file():
        hint = suggestion(name, SHIPPED) or f" Give a font file, or one of {', '.join(SHIPPED)}."
        raise PixeltoolsError(f"there is no font {name!r}.{hint}")
    return _font_at(Path(name))


def fallbacks(name: str) -> Iterator[Font]:
    """The font, then the shipped ones of its weight, then the system's."""
    yield font_named(name)
    for script in _SCRIPTS:
        yield _shipped(f"NotoSans{script}-{'Regular' if name == 'sans' else 'Bold'}.ttf")
    for path in _system_fonts():
        try:
            yield _font_at(path)
        except (PixeltoolsError, hb.HarfBuzzError):
            continue


@cache
def _system_fonts() -> list[Path]:
    home = Path(os.path.expanduser("~"))
    folders: dict[str, list[Any]] = {
        "win32": [
            Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"),
            home / "AppData/Local/Microsoft/Windows/Fonts",
        ],
        "darwin": ["/System/Library/Fonts", "/Library/Fonts", home / "Library/Fonts"],
    }
    usual = ["/usr/share/fonts", "/usr/local/share/fonts", home / ".local/share/fonts", home / ".fonts"]
    found = [path for folder in folders.get(sys.platform, usual) for path in Path(folder).rglob("*")]
    # Apple's LastResort draws a box for every character.
    usable = [
        path for path in found if path.suffix.lower() in _SUFFIXES and "lastresort" not in path.name.lower()
    ]
    return sorted(usable, key=lambda path: ("Sans" not in path.name, "Regular" not in path.name, path))
