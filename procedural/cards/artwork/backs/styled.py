"""A back in one of the styles: a pattern, what frames it, a border, and medallions."""

import pkgutil
from importlib import import_module
from types import ModuleType

from pixeltools import star
from procedural.art.choices import pick_by_seed
from procedural.cards.artwork.easel import Design, Easel

from . import styles
from .arrangements import Arrangement, BackParts, arrangement_of, place_medallions
from .borders import draw_border
from .field import Field, field_of, toned

AUTO = "auto"
_HOUSE_STYLE = "stars"
_GOOD_TEXT_SIZE = 42  # a medallion grows until its letters are this large
_MIN_TEXT_SIZE = 27
_WIDE_SCALE = 1.15  # A wide card has more room across its middle.
_MEDALLION_RADIUS = 194  # with a margin


def style_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(styles.__path__))


def style_of(design: Design) -> str:
    """Return the name of the theme's back style, or for "auto", of the one that the seed chooses."""
    if (name := design.theme.back_style.lower()) != AUTO:
        return name
    return pick_by_seed(
        design.seed, "back's style", sorted(style_names(), key=lambda name: name != _HOUSE_STYLE)
    )


def draw_pattern(easel: Easel, design: Design, field: Field) -> None:
    field = toned(field, design.theme.paper, is_backdrop=arrangement_of(field).is_busy)
    easel.fill(field.area, field.ground)
    _style_module(design).draw(easel, field)


def draw_back(easel: Easel, design: Design) -> None:
    """Draw a whole back: its pattern, its frame, its border and its medallions."""
    field, style = field_of(design), _style_module(design)
    arrangement = arrangement_of(field)
    rim, emblem, whole = easel.blank(), easel.blank(), easel.blank()
    style.medallion(rim, field)
    style.emblem(emblem, field)
    whole.add(rim)
    whole.add(emblem)
    medallion = whole
    if design.theme.back_text.strip():
        medallion = rim  # The text takes the emblem's place.
        arrangement = _add_text(medallion, design, field, arrangement)
    scale = arrangement.scale * (_WIDE_SCALE if field.is_wide else 1)

    draw_pattern(easel, design, field)
    arrangement.frame(easel, field, BackParts(whole, emblem, scale))
    draw_border(easel, field, design.theme.paper)
    place_medallions(easel, field, medallion, scale, is_pair=arrangement.is_pair)


def _style_module(design: Design) -> ModuleType:
    return import_module(f"{styles.__name__}.{style_of(design)}")


def _add_text(medallion: Easel, design: Design, field: Field, arrangement: Arrangement) -> Arrangement:
    """Write the back's text on a medallion, and return an arrangement in which it is large enough."""
    from .lettering import fit_in_medallion, fit_in_upper_half

    words, font = design.theme.back_text.strip(), design.theme.title_font
    if arrangement.is_pair:
        medallion.write(fit_in_medallion(words, font), field.lettering)
        return arrangement
    # Twice, so that the back is still the same upside down.
    text, name = fit_in_upper_half(words, font), medallion.blank()
    name.write(text, field.lettering)
    medallion.add_two_way(name)
    medallion.fill(star(0, 0, 92, 1.8, 2).rotated(90) + star(0, 0, 6, 3.4, 4), field.accent)
    roomy = arrangement_of(field, _MIN_TEXT_SIZE / text.size)
    wanted = max(roomy.scale, _GOOD_TEXT_SIZE / text.size)
    return roomy._replace(scale=min(wanted, roomy.largest_scale, field.right / _MEDALLION_RADIUS))
