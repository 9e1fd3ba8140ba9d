"""Art made with pixeltools. Nothing here opens a window."""

from typing import TYPE_CHECKING

from pixeltools.lazy import lazy_names

__all__ = [
    "Card",
    "Deck",
    "FontFamily",
    "Paragraph",
    "Portrait",
    "SpriteSheet",
    "Theme",
    "checks",
    "chevrons",
    "dots",
    "export_atlas",
    "export_box",
    "export_mpc",
    "export_pdf",
    "export_png",
    "export_retro",
    "export_svg",
    "export_tgc",
    "export_tts",
    "noise",
    "paint_dots",
    "paragraph",
    "rays",
    "scales",
    "stripes",
    "text",
]

if TYPE_CHECKING:
    from .art.patterns import checks, chevrons, dots, noise, rays, scales, stripes
    from .cards.card import Card
    from .cards.deck import Deck
    from .cards.portraits.portrait import Portrait
    from .cards.themes.theme import Theme
    from .export.formats.atlas import export_atlas
    from .export.formats.box import export_box
    from .export.formats.mpc import export_mpc
    from .export.formats.pdf import export_pdf
    from .export.formats.png import export_png
    from .export.formats.retro import export_retro
    from .export.formats.svg import export_svg
    from .export.formats.tgc import export_tgc
    from .export.formats.tts import export_tts
    from .export.sprites import SpriteSheet
    from .stippling.painting import paint_dots
    from .typography.families import FontFamily
    from .typography.lines import text
    from .typography.paragraphs import Paragraph, paragraph
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "art.patterns": "checks chevrons dots noise rays scales stripes",
            "cards.card": "Card",
            "cards.deck": "Deck",
            "cards.portraits.portrait": "Portrait",
            "cards.themes.theme": "Theme",
            "export.formats.atlas": "export_atlas",
            "export.formats.box": "export_box",
            "export.formats.mpc": "export_mpc",
            "export.formats.pdf": "export_pdf",
            "export.formats.png": "export_png",
            "export.formats.retro": "export_retro",
            "export.formats.svg": "export_svg",
            "export.formats.tgc": "export_tgc",
            "export.formats.tts": "export_tts",
            "export.sprites": "SpriteSheet",
            "stippling.painting": "paint_dots",
            "typography.families": "FontFamily",
            "typography.lines": "text",
            "typography.paragraphs": "Paragraph paragraph",
        },
    )


def __dir__() -> list[str]:
    return __all__
