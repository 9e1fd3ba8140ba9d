"""Turns the options that every kind of deck takes into its design and its back."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from pixeltools import PixeltoolsError
from pixeltools.color import ColorLike, parse_color, to_hex
from procedural.seeds import check_seed
from procedural.typography.families import FontNames, font_names, last_resort, own_files, resolve_family

from .artwork.backs.back import make_back
from .artwork.easel import Design
from .card import Card
from .sizes import Size, parse_size
from .themes.theme import Theme, ThemeFont, suit_files

ThemeLike = str | os.PathLike[str] | Theme


def with_font(theme: ThemeLike, font: FontNames | None, seed: int = 0) -> Theme:
    """Load a theme, with `font` for its titles and text if one is given. No font loses a character by that."""
    loaded = Theme.load(theme, seed=seed)
    if not font:
        return loaded
    names = font_names(font)
    resolve_family(names)  # A fault in it is not the theme's.

    def joined(first: FontNames, second: FontNames) -> ThemeFont:
        fonts = tuple(dict.fromkeys([*font_names(first), *last_resort(second)]))
        return fonts if len(fonts) > 1 else fonts[0]

    return replace(
        loaded,
        title_font=joined(names, loaded.title_font),
        text_font=joined(names, loaded.text_font),
        index_font=joined(loaded.index_font, names),
    )


def theme_files(given: ThemeLike, theme: Theme) -> set[Path]:
    """Return the files of a theme's fonts and suits, and its own file if it was `given` as one."""
    names = suit_files(theme)
    if not isinstance(given, Theme):
        names.append(os.fspath(given))
    fonts = map(resolve_family, (theme.index_font, theme.title_font, theme.text_font))
    return {Path(name).absolute() for name in names if os.path.isfile(name)}.union(*map(own_files, fonts))


def design_and_back(
    theme: ThemeLike,
    seed: int,
    size: str | Size,
    back: str | os.PathLike[str] | None,
    back_text: str | None,
    back_color: ColorLike | None,
) -> tuple[Design, Card]:
    """Check a deck's common options, and make its design and its back from them."""
    check_seed(seed)
    tint = None if back_color is None else to_hex(parse_color(back_color))
    if back_color is not None and parse_color(back_color)[3] != 255:
        raise PixeltoolsError("the back's colour must be opaque.")
    changes = {"back_style": back and os.fspath(back), "back_text": back_text, "back_color": tint}
    given: dict[str, Any] = {key: value for key, value in changes.items() if value is not None}
    theme = replace(Theme.load(theme, seed=seed), **given)
    design = Design(theme, parse_size(size) if isinstance(size, str) else size, seed)
    return design, make_back(design, tint)
