"""What a user should be told about the choices that were made for them."""

import numpy as np

from .. import cielab
from ..color import to_hex
from .inks import Color
from .layers import Plan
from .recipe import Recipe
from .repaint.choice import result_of
from .report import Remarks

_FAR = 20  # CIELAB distance


def remarks_on(plan: Plan, recipe: Recipe) -> Remarks:
    took = {source.name: _hex(source.own) for source in plan.sources if source.name and source.own}
    return Remarks(
        took, None if recipe.match or recipe.keep_lightness else _far_result(plan), plan.spared_people
    )


def _far_result(plan: Plan) -> str | None:
    seen = [(layer.look, layer.paint, layer.source) for layer in plan.layers if layer.look and layer.source]
    if not seen:
        return None
    look, paint, (ink, target, *_) = max(seen, key=lambda one: one[0].samples.shape[1])
    if target is None or look.typical == ink.color:
        return None
    result = result_of(paint, look.typical)
    got, wanted = cielab.from_rgb(np.array([result, target]).T).T
    # Hue and lightness are seen more than the same difference in a vivid colour's chroma.
    vividness = 1 + np.hypot(*wanted[1:]) / 50
    gap = (got - wanted) / [1, vividness, vividness]
    return _hex(result) if np.linalg.norm(gap) > _FAR / 2 else None


def _hex(color: Color) -> str:
    return to_hex([round(channel) for channel in color])
