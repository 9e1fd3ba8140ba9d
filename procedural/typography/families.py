"""Font families, and fallback for a character: the font asked for, then those that ship, then the system's."""

import os
import re
import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from pixeltools import PixeltoolsError
from pixeltools.errors import suggestion
from pixeltools.files import PathLike, audit_read

from .fonts import Font, load_font


class FontFamily(NamedTuple):
    """A font with its variants, for `paragraph`. A missing bold is thickened, and a missing italic is slanted.

    Args:
        regular, bold, italic, bold_italic: Each a font file, or slab, serif, round, sans or sans-bold.
        emoji: A colour font's file, to be asked before the system's.

    >>> from procedural import paragraph
    >>> paragraph("A **big** deal", 0, 0, 200, size=20, font=FontFamily("sans", bold="slab")).lines
    ('A big deal',)
    """

    regular: str | Path
    bold: str | Path | None = None
    italic: str | Path | None = None
    bold_italic: str | Path | None = None
    emoji: str | Path | None = None


class FontRequest(NamedTuple):
    """A family, and the style that is wanted of it."""

    family: FontFamily
    bold: bool = False
    italic: bool = False


FontLike = PathLike | FontFamily
SHIPPED_FONTS = {
    "slab": "RobotoSlab-Bold.otf",
    "serif": "NotoSerif-Bold.ttf",
    "round": "Quicksand-Bold.ttf",
    "sans": "NotoSans-Regular.ttf",
    "sans-bold": "NotoSans-Bold.ttf",
}
_SCRIPTS = ("Arabic", "Hebrew", "Devanagari", "Thai")
_NOT_PLAIN = re.compile("bold|black|heavy|medium|light|thin|italic|oblique|mono|condensed", re.IGNORECASE)
FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")


@cache
def _shipped_path(file: str) -> str:
    return str(files("pixeltools.assets") / "fonts" / file)


def _resolve_path(name: PathLike) -> str:
    if (name := os.fspath(name)) in SHIPPED_FONTS:
        return _shipped_path(SHIPPED_FONTS[name])
    if os.path.dirname(name) or os.path.lexists(name):
        audit_read(os.path.abspath(name))  # What is opened. After a link, `..` leads elsewhere in it.
    if not os.path.isfile(name):
        hint = suggestion(name, SHIPPED_FONTS) or f" Give a font file, or one of {', '.join(SHIPPED_FONTS)}."
        raise PixeltoolsError(f"there is no font {name!r}.{hint}")
    return os.path.abspath(name)


@lru_cache(maxsize=64)
def _shipped_family(name: str) -> FontFamily:
    italic, bold_italic = _shipped_path("NotoSans-Italic.ttf"), _shipped_path("NotoSans-BoldItalic.ttf")
    if name == "sans":
        return FontFamily(_resolve_path(name), _resolve_path("sans-bold"), italic, bold_italic)
    return FontFamily(_resolve_path(name), italic=bold_italic if name == "sans-bold" else None)


def resolve_family(font: FontLike) -> FontFamily:
    """Check a font, and return its family with whole paths. Those are strings, which are quick to compare."""
    if isinstance(font, str) and font in SHIPPED_FONTS:
        return _shipped_family(font)
    if not isinstance(font, str | os.PathLike | FontFamily):
        raise PixeltoolsError(f"a font is a name, a file or a FontFamily, not {font!r}.")
    given = font if isinstance(font, FontFamily) else FontFamily(os.fspath(font))
    regular = _resolve_path(given.regular)
    variants = [_resolve_path(name) if name else None for name in given[1:]]
    for path in filter(None, (regular, *variants)):
        load_font(Path(path))
    return FontFamily(regular, *variants)


def _font_in_family(request: FontRequest) -> Font:
    family, bold, italic = request
    if bold and italic and family.bold_italic:
        return load_font(Path(family.bold_italic))
    if italic and family.italic:
        return load_font(Path(family.italic), bold)
    if bold and family.bold:
        return load_font(Path(family.bold), False, italic)
    return load_font(Path(family.regular), bold, italic)


def _text_fonts(request: FontRequest) -> Iterator[Font]:
    yield (own := _font_in_family(request))
    is_bold = request.bold or own.is_bold
    yield _font_in_family(FontRequest(_shipped_family("sans"), is_bold, request.italic))
    for script in _SCRIPTS:
        file = _shipped_path(f"NotoSans{script}-{'Bold' if is_bold else 'Regular'}.ttf")
        yield load_font(Path(file), False, request.italic)
    yield from _load_usable(_system_fonts(), request.bold, request.italic)


def _emoji_fonts(family: FontFamily) -> Iterator[Font]:
    yield from (load_font(Path(path)) for path in (family.emoji, family.regular) if path)
    paths = [path for path in _system_fonts() if "emoji" in path.name.lower() or "emj" in path.name]
    yield from _load_usable(paths)


def _load_usable(paths: list[Path], bold: bool = False, italic: bool = False) -> Iterator[Font]:
    for path in paths:
        try:
            yield load_font(path, bold, italic)
        except (PixeltoolsError, OSError, hb.HarfBuzzError):
            continue


@lru_cache(maxsize=8192)
def text_font_for(character: str, request: FontRequest) -> Font | None:
    return next((font for font in _text_fonts(request) if font.has(character)), None)


@lru_cache(maxsize=1024)
def emoji_font_for(character: str, family: FontFamily) -> Font | None:
    return next((font for font in _emoji_fonts(family) if font.has_in_color(character)), None)


@cache
def _system_fonts() -> list[Path]:
    """List the installed font files, plain sans-serif ones first."""
    home = Path(os.path.expanduser("~"))
    folders: list[PathLike]
    if sys.platform == "win32":
        windows = os.environ.get("WINDIR", "C:/Windows")
        folders = [Path(windows, "Fonts"), home / "AppData/Local/Microsoft/Windows/Fonts"]
    elif sys.platform == "darwin":
        folders = ["/System/Library/Fonts", "/Library/Fonts", home / "Library/Fonts"]
    else:
        folders = ["/usr/share/fonts", "/usr/local/share/fonts", home / ".local/share/fonts", home / ".fonts"]
    paths = [path for folder in folders for path in Path(folder).rglob("*")]
    fonts = [path for path in paths if path.suffix.lower() in FONT_SUFFIXES]
    fonts = [path for path in fonts if "lastresort" not in path.name.lower()]  # Apple's draws only boxes.
    return sorted(fonts, key=lambda path: (bool(_NOT_PLAIN.search(path.name)), "Sans" not in path.name, path))
