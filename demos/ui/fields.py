"""A box to type into."""

from procedural.boxes import Box

from .stage import Stage
from .style import CREAM, GOLD, INK, MUTED


def paint_field(
    stage: Stage, box: Box, text: str, placeholder: str, *, active: bool, align: str = "center"
) -> None:
    size, inside = box.height * 0.52, box.inset(box.height / 4, 0)
    stage.panel(box, CREAM if active else "#1b3f30", min(8 * stage.unit, box.height / 4))
    strong, faint = (INK, "#8d978f") if active else (CREAM, MUTED)
    width = stage.label(text or placeholder, inside, size, strong if text else faint, align=align)
    if active:
        start = inside.left
        if align == "center":
            start += (inside.width - width) / 2
        caret = start + width + 2 if text else start - 4
        stage.panel(Box(caret, box.top + box.height * 0.2, max(2, 2 * stage.unit), box.height * 0.6), INK)
        stage.ring(box.inset(-2), GOLD, min(8 * stage.unit, box.height / 4) + 2, 3)
