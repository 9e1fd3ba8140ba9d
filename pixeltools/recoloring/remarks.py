"""What a user should be told about the choices that were made for them."""

import numpy as np

from pixeltools.color import cielab
from pixeltools.color.inks import Color
from pixeltools.color.parsing import to_hex

from .layers.layer import Plan
from .options.recipe import Recipe
from .paint.choice import paint_color
from .report import Remarks
from .source import Source

_FAR = 10  # CIELAB distance
_VIVID_CHROMA = 50  # In CIELAB. Here a difference in colour counts half as much as at a grey.


def make_remarks(plan: Plan, recipe: Recipe) -> Remarks:
    landed_on = None if recipe.match or recipe.keep_lightness else _find_missed_target(plan)
    spared_people = plan.spared_people and _should_mention_people(plan)
    return Remarks(describe_own_versions(plan.sources), landed_on, spared_people)


def _should_mention_people(plan: Plan) -> bool:
    """Return whether to say that skin or hair was spared. Nobody expects hair's blue shadows to change with a shirt.

    If nothing else had the colour, though, only this explains why nothing changed.
    """
    if not any(layer.look for layer in plan.layers):
        return True
    return any(source.ink.could_be_human for source in plan.sources if not source.spares)


def _find_missed_target(plan: Plan) -> str | None:
    """Find what the largest selection's typical colour became, if that is far from its target."""
    seen = [(layer.look, layer.paint, layer.source) for layer in plan.layers if layer.look and layer.source]
    if not seen:
        return None
    look, paint, source = max(seen, key=lambda one: one[0].samples.shape[1])
    if source.target is None or look.typical == source.ink.color:
        return None
    result = paint_color(paint, look.typical)
    got, wanted = cielab.from_rgb(np.array([result, source.target]).T).T
    # Lightness is seen more than the same difference in a vivid colour's hue or chroma.
    vividness = 1 + np.hypot(*wanted[1:]) / _VIVID_CHROMA
    gap = (got - wanted) / [1, vividness, vividness]
    return _hex_of(result) if np.linalg.norm(gap) > _FAR else None


def describe_own_versions(sources: list[Source]) -> dict[str, str]:
    """Return the picture's own version of each name that needed one, as hex."""
    return {
        source.name: _hex_of(source.own_version) for source in sources if source.name and source.own_version
    }


def _hex_of(color: Color) -> str:
    return to_hex([round(channel) for channel in color])
