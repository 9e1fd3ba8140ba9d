"""Font families, and fallback for a character: the fonts asked for, then those that ship, then the system's."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, cast

import uharfbuzz as hb

from pixeltools import PixeltoolsError
from pixeltools.errors import suggestion
from pixeltools.files import PathLike, audit_read

from .font_files import FONT_SUFFIXES, INSTALLED_SUFFIXES, split_style
from .fonts import PLAIN, Emphasis, Font, load_font


class FontFamily(NamedTuple):
    """A font with its variants, for `paragraph`. A bold or italic without a file is made from the regular.

    Args:
        regular, bold, italic, bold_italic: Each a font file, or slab, serif, round, sans or sans-bold.
        emoji: A colour font's file, to be asked before the system's.
        fallback: The fonts to ask, in turn, for a character that this one lacks.

    >>> from procedural import paragraph
    >>> paragraph("A **big** deal", 0, 0, 200, size=20, font=FontFamily("sans", bold="slab")).lines
    ('A big deal',)
    """

    regular: str | Path
    bold: str | Path | None = None
    italic: str | Path | None = None
    bold_italic: str | Path | None = None
    emoji: str | Path | None = None
    fallback: "FontLike" = ()


class FontRequest(NamedTuple):
    """A family, and the style that is wanted of it."""

    family: FontFamily
    bold: bool = False
    italic: bool = False


FontNames: TypeAlias = PathLike | Sequence[PathLike]
"""A font's name or file, or several, of which the later ones fill in for the first."""
FontLike: TypeAlias = "PathLike | FontFamily | Sequence[PathLike | FontFamily]"
SHIPPED_FONTS = {
    "slab": "RobotoSlab-Bold.otf",
    "serif": "NotoSerif-Bold.ttf",
    "round": "Quicksand-Bold.ttf",
    "sans": "NotoSans-Regular.ttf",
    "sans-bold": "NotoSans-Bold.ttf",
}
_SCRIPTS = ("Arabic", "Hebrew", "Devanagari", "Thai")
_STYLED_NAME = re.compile("bold|black|heavy|medium|light|thin|italic|oblique|mono|condensed", re.IGNORECASE)
# Where a variable font's name differs from its italic's.
_ITALIC_NAMES = (
    (r"(?=-VariableFont_|\[)", "-Italic"),  # Google Fonts
    (r"\b(Upright|Roman|Regular)\b", "Italic"),
    (r"\b(normal|roman)\b", "italic"),
    (r"(?=\.\w+$)", "-Italic"),
)


@cache
def _shipped_path(file: str) -> str:
    return str(files("pixeltools.assets") / "fonts" / file)


def font_names(font: FontNames) -> tuple[str, ...]:
    """Return one font's name, or several, as a tuple."""
    names: Sequence[Any] = font if isinstance(font, list | tuple) else [font]
    if isinstance(font, FontFamily) or not all(isinstance(name, str | os.PathLike) for name in names):
        raise PixeltoolsError(f"a font here is a name, a file or a list of them, not {font!r}.")
    return tuple(map(os.fspath, names))


def _resolve_path(given: PathLike) -> str:
    if (name := os.fspath(given)) in SHIPPED_FONTS:
        return _shipped_path(SHIPPED_FONTS[name])
    file, _ = split_style(name)
    if os.path.dirname(file) or os.path.lexists(file):
        audit_read(os.path.abspath(file))  # What is opened. After a link, `..` leads elsewhere in it.
    if os.path.isdir(file):
        fonts = [one for one in os.listdir(file) if one.lower().endswith(FONT_SUFFIXES)]
        example = f", such as {min(sorted(fonts), key=len)!r}" if fonts else ""
        raise PixeltoolsError(f"{file!r} is a folder. Give one of its font files{example}.")
    if not os.path.isfile(file):
        hint = suggestion(file, SHIPPED_FONTS) or f" Give a font file, or one of {', '.join(SHIPPED_FONTS)}."
        raise PixeltoolsError(f"there is no font {file!r}.{hint}")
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
    if isinstance(font, str | os.PathLike):
        return resolve_family(FontFamily(os.fspath(font)))
    if isinstance(font, FontFamily):
        others = [] if font.fallback in ((), [], None) else [resolve_family(font.fallback)]
        return join_families([_resolve_faces(font), *others])
    if not isinstance(font, list | tuple) or not font:
        raise PixeltoolsError(f"a font is a name, a file, a FontFamily or a list of them, not {font!r}.")
    return join_families(list(map(resolve_family, font)))


def _variants(family: FontFamily) -> tuple[str | Path | None, ...]:
    return family.bold, family.italic, family.bold_italic, family.emoji


def _resolve_faces(given: FontFamily) -> FontFamily:
    regular = _resolve_path(given.regular)
    bold, italic, bold_italic, emoji = (_resolve_path(name) if name else None for name in _variants(given))
    if not italic and load_font(regular).is_variable:
        italic = _italic_beside(regular)
    for name in filter(None, (regular, bold, italic, bold_italic, emoji)):
        load_font(name)
    return FontFamily(regular, bold, italic, bold_italic, emoji)


def _italic_beside(regular: str) -> str | None:
    """Find the file that holds a variable font's italics, and name it at the same weight."""
    file, style = split_style(regular)
    folder, name = os.path.split(file)
    for pattern, replacement in _ITALIC_NAMES:
        italic = os.path.join(folder, re.sub(pattern, replacement, name, count=1))
        if italic != file and os.path.isfile(italic):
            italic = _resolve_path(italic)
            if not style:
                return italic
            for same in (style, f"{style} Italic", style.lower().replace("regular", "") + "italic"):
                with suppress(PixeltoolsError):
                    load_font(f"{italic}#{same}")
                    return f"{italic}#{same}"
    return None


def join_families(families: Sequence[FontFamily]) -> FontFamily:
    """Return the first of some resolved families, falling back on the others."""
    first, *others = dict.fromkeys(member for family in families for member in _members(family))
    return first._replace(fallback=tuple(others))


def _members(family: FontFamily) -> list[FontFamily]:
    """List a resolved family and its fallbacks, each by itself."""
    return [family._replace(fallback=()), *cast(tuple[FontFamily, ...], family.fallback)]


def last_resort(*fonts: FontNames) -> tuple[str, ...]:
    """Return what to put after another font, so that the files among these give what no shipped font has."""
    own = dict.fromkeys(name for font in fonts for name in font_names(font) if name not in SHIPPED_FONTS)
    return ("sans", *own) if own else ()


def own_files(family: FontFamily) -> set[Path]:
    """Return the user's files that a resolved family reads."""
    names = (
        str(name) for member in _members(family) for name in (member.regular, *_variants(member)) if name
    )
    return {Path(split_style(name)[0]) for name in names if not name.startswith(_shipped_path(""))}


def _font_in_family(request: FontRequest, beside_bold: bool = False) -> Font:
    """Choose a family's font. Beside a font that is bold by nature, it takes a real bold if it has one."""
    family, bold, italic = request
    wanted = Emphasis(bold or beside_bold, italic)
    if wanted.bold and italic and family.bold_italic:
        return load_font(str(family.bold_italic), wanted)
    if italic and family.italic:
        return load_font(str(family.italic), wanted, Emphasis(bold=bold))
    if wanted.bold and family.bold:
        return load_font(str(family.bold), wanted, Emphasis(italic=italic))
    return load_font(str(family.regular), wanted, Emphasis(bold, italic))


def given_fonts(request: FontRequest) -> Iterator[Font]:
    """Yield a family's font, and those of its fallbacks. Wherever `sans` stands, the other scripts follow it."""
    sans, own = _shipped_family("sans"), _font_in_family(request)
    for place, family in enumerate(dict.fromkeys([*_members(request.family), sans])):
        yield _font_in_family(request._replace(family=family), own.is_bold) if place else own
        if family == sans:
            weight = "Bold" if request.bold or own.is_bold else "Regular"
            slant = Emphasis(italic=request.italic)
            for script in _SCRIPTS:
                yield load_font(_shipped_path(f"NotoSans{script}-{weight}.ttf"), slant, slant)


def _text_fonts(request: FontRequest) -> Iterator[Font]:
    yield from given_fonts(request)
    yield from _load_usable(_system_fonts(), Emphasis(request.bold, request.italic))


def _emoji_fonts(family: FontFamily) -> Iterator[Font]:
    for member in _members(family):
        yield from (load_font(str(name)) for name in (member.emoji, member.regular) if name)
    paths = [path for path in _system_fonts() if "emoji" in path.name.lower() or "emj" in path.name]
    yield from _load_usable(paths)


def _load_usable(paths: list[Path], emphasis: Emphasis = PLAIN) -> Iterator[Font]:
    for path in paths:
        try:
            yield load_font(str(path), emphasis, emphasis)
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
    paths = (path for folder in folders for path in Path(folder).rglob("*"))
    fonts = [path for path in paths if path.suffix.lower() in INSTALLED_SUFFIXES]
    fonts = [path for path in fonts if "lastresort" not in path.name.lower()]  # Apple's draws only boxes.
    return sorted(
        fonts, key=lambda path: (bool(_STYLED_NAME.search(path.name)), "Sans" not in path.name, path)
    )
