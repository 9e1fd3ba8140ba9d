from .art.patterns import (
    checks as checks,
    chevrons as chevrons,
    dots as dots,
    noise as noise,
    noise_at as noise_at,
    rays as rays,
    scales as scales,
    stripes as stripes,
)
from .cards.card import Card as Card
from .cards.deck import Deck as Deck
from .cards.portraits.portrait import Portrait as Portrait
from .cards.themes.theme import Theme as Theme
from .export.formats.atlas import export_atlas as export_atlas
from .export.formats.box import export_box as export_box
from .export.formats.mpc import export_mpc as export_mpc
from .export.formats.pdf import export_pdf as export_pdf
from .export.formats.png import export_png as export_png
from .export.formats.retro import export_retro as export_retro
from .export.formats.svg import export_svg as export_svg
from .export.formats.tgc import export_tgc as export_tgc
from .export.formats.tts import export_tts as export_tts
from .export.sprites import SpriteSheet as SpriteSheet
from .stippling.painting import paint_dots as paint_dots
from .typography.families import FontFamily as FontFamily
from .typography.lines import text as text
from .typography.paragraphs import Paragraph as Paragraph, paragraph as paragraph
