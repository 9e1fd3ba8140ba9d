"""What a layout file names besides its slots: colours, fonts, icons and picture files."""

import re
from dataclasses import asdict
from pathlib import Path

from pixeltools import PixeltoolsError
from pixeltools.color import RGBA
from pixeltools.errors import suggestion
from pixeltools.files import Embedded
from pixeltools.messages import Message, advise
from procedural.cards.artwork.easel import Design
from procedural.cards.card_sheets import find_file
from procedural.cards.photos.loading import PictureFile
from procedural.typography.families import (
    SHIPPED_FONTS,
    FontFamily,
    font_names,
    join_families,
    last_resort,
    own_files,
    resolve_family,
)
from procedural.typography.font_files import split_style

from .problems import Problems
from .reading import LayoutFile, join_choices
from .slugs import SlugFinder
from .templates import apply_format, fill_text, fill_value, fold_name, split_format, theme_key
from .values import BLACK, ValueParser, parse_table

_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+://|data:", re.IGNORECASE)


class Resources:
    """Loads a layout file's colours, defaults, fonts and icons, and finds the files that its slots name."""

    def __init__(self, file: LayoutFile, design: Design, problems: Problems) -> None:
        self._theme = {key: str(value) for key, value in asdict(design.theme).items()}
        theme_fonts = {kind: getattr(design.theme, f"{kind}_font") for kind in ("title", "text", "index")}
        self._theme |= {f"{kind}_font": font_names(font)[0] for kind, font in theme_fonts.items()}
        self._last_resort = list(map(resolve_family, last_resort(theme_fonts["text"], theme_fonts["title"])))
        """The theme's font files, and so those of --font, which fill in for every font of the layout."""
        self._pictures: dict[tuple[str, Path | None, bool], PictureFile] = {}
        self._slug_finder = SlugFinder()
        self.folder = file.path.parent
        self.files = {file.path}
        """Every one that was asked for."""

        scale = min(design.size.width / file.size.width, design.size.height / file.size.height)
        colors: dict[str, RGBA] = {}
        self.parser = ValueParser(file.unit, scale, colors)
        self.defaults: dict[str, str] = {}
        self.icons: dict[str, PictureFile | None] = dict.fromkeys(file.icons)
        """None for one that could not be had."""
        self._fonts = {kind: resolve_family(font) for kind, font in theme_fonts.items()}
        for name, value in file.colors.items():
            with problems.at(f"colour {name!r}"):
                try:
                    colors[name] = self.parser.color(fill_value(value, self.theme_value))
                finally:
                    colors.setdefault(name, BLACK)  # Its slots need not complain too.
        for name, value in file.defaults.items():
            self.defaults[name] = ""
            with problems.at(f"default {name!r}"):
                self.defaults[name] = fill_text(str(value), self.theme_value)
        for name, value in file.fonts.items():
            self._fonts[name] = resolve_family("sans")
            with problems.at(f"font {name!r}"):
                self._fonts[name] = self._load_fonts(value)
        for name, value in file.icons.items():
            with problems.at(f"icon {name!r}"):
                self.icons[name] = self._load_icon(name, fill_value(value, self.theme_value))

    def theme_value(self, name: str) -> str:
        if (key := theme_key(name)) is None:
            raise PixeltoolsError(
                f"{{{name}}} cannot be filled in here, outside any row. Move it into a slot."
            )
        key, format = split_format(key)
        if key not in self._theme:
            hint = suggestion(key, self._theme) or advise("", "print_theme", "See --print-theme.")
            raise PixeltoolsError(Message(f"a theme has no {key!r}. {hint.strip()}", hint))
        return apply_format(self._theme[key], format) if format else self._theme[key]

    def font(self, value: object) -> FontFamily:
        """Return the font that a slot names, or its list of fonts."""
        fonts = [self._named_font(one) for one in _as_list(value)]
        return join_families([*fonts, *self._last_resort])

    def _named_font(self, value: object) -> FontFamily:
        name = fold_name(str(value))
        if name in self._fonts:
            return self._fonts[name]
        if isinstance(value, str) and name not in SHIPPED_FONTS and "." not in name:
            names = [*self._fonts, *SHIPPED_FONTS]
            hint = suggestion(name, names) or f" Use {join_choices(names)}, or add its file under [fonts]."
            raise PixeltoolsError(f"there is no font {value!r}.{hint}")
        return self._load_family(value)

    def _load_fonts(self, value: object) -> FontFamily:
        return join_families([self._load_family(one) for one in _as_list(value)])

    def _load_family(self, value: object) -> FontFamily:
        keys = parse_table(value, *FontFamily._fields) if isinstance(value, dict) else {"regular": value}
        if "regular" not in keys:
            raise PixeltoolsError(
                'it needs a regular face, as in { regular = "Font.ttf", bold = "Font-Bold.ttf" }.'
            )
        fallback = self._load_fonts(keys.pop("fallback")) if "fallback" in keys else ()
        faces = {key: self._find_font(str(name)) for key, name in keys.items()}
        family = resolve_family(FontFamily(**faces, fallback=fallback))
        self.files |= own_files(family)
        return family

    def _find_font(self, written: str) -> str:
        if fold_name(written) in SHIPPED_FONTS:
            return fold_name(written)
        file, style = split_style(written.strip())
        return f"{self._find_path(file)}#{style}".removesuffix("#")

    def _load_icon(self, name: str, value: object) -> PictureFile:
        if not re.fullmatch(r"[\w-]+", name):
            raise PixeltoolsError("its name cannot stand between colons. Use letters, digits, - and _.")
        keys = parse_table(value, "image", "recolor") if isinstance(value, dict) else {"image": value}
        picture = self.picture(keys.get("image", ""))
        return self.recolored(picture, keys["recolor"]) if "recolor" in keys else picture

    def picture(
        self, value: object, other_folder: Path | None = None, *, is_slug: bool = False
    ) -> PictureFile:
        """Find a picture beside the layout, or else in the other folder. A slug finds any spelling of itself."""
        if not isinstance(value, str) or not value.strip():
            raise PixeltoolsError(f'{value!r} is not a picture. Write its file, as in "art/cat.png".')
        if (key := (value, other_folder, is_slug)) not in self._pictures:
            self._pictures[key] = self.open_picture(self._find_path(value, other_folder, is_slug))
        return self._pictures[key]

    def open_picture(self, source: Path | Embedded) -> PictureFile:
        picture = PictureFile.of(source)
        picture.read_info()  # A damaged file is reported before any drawing.
        return picture

    def recolored(self, picture: PictureFile, value: object) -> PictureFile:
        if not isinstance(value, dict) or not value:
            raise PixeltoolsError(f'{value!r} does not say what becomes what. Write {{ white = "gold" }}.')
        pairs = tuple((self._source_color(old), self.parser.color(new)) for old, new in value.items())
        recolored = picture._replace(recolor=picture.recolor + pairs)
        recolored.check_recoloring()
        return recolored

    def _source_color(self, name: str) -> str | RGBA:
        """Look a colour to replace up in [colors]. Other names stay, to find the picture's own version of them."""
        return self.parser.colors.get(fold_name(name), name)

    def _find_path(self, written: str, other_folder: Path | None = None, is_slug: bool = False) -> Path:
        def spelt_for(folder: Path) -> str:
            return self._slug_finder.respell(folder, written.strip()) if is_slug else written.strip()

        if _ADDRESS.match(written.strip()):
            raise PixeltoolsError(
                f"{written[:60]!r} is an address, and nothing is fetched. Download the file first."
            )
        name = spelt_for(self.folder)
        try:
            path = find_file(self.folder, name, "layout")
        except PixeltoolsError as error:
            if other_folder in (None, self.folder):
                raise
            name = spelt_for(other_folder)
            try:
                path = find_file(other_folder, name)
            except PixeltoolsError:
                raise error from None
        self.files.add(path)
        return path


def _as_list(fonts: object) -> list[object]:
    if fonts == []:
        raise PixeltoolsError('the list has no font. Write one such as ["serif", "Other.ttf"].')
    return fonts if isinstance(fonts, list) else [fonts]
