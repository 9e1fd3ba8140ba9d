"""Where a variable font's axes are set: for regular, bold and italic, or for the style after `#` in its name."""

import re

import uharfbuzz as hb

from pixeltools import PixeltoolsError
from pixeltools.errors import series

Location = dict[str, float]
"""A value for each axis, by its tag."""

MIN_BOLD_WEIGHT = 600
_REGULAR = {"wght": 400, "wdth": 100, "ital": 0, "slnt": 0}
_BOLD, _BLACK = 700, 900
_TEXT_SIZES = 10, 16  # points
_OBLIQUE = -14  # degrees, as in CSS
_MAX_RATIO = 10  # Apple's early fonts give weight and width as ratios, with 1 as regular.


class Axes:
    """The axes of one font. A static font has none."""

    def __init__(self, face: hb.Face, file: str) -> None:
        self._face, self._file = face, file
        self._axes = {
            axis.tag: axis
            for axis in face.axis_infos
            if axis.tag not in ("wght", "wdth") or axis.max_value > _MAX_RATIO
        }

    def regular(self) -> Location:
        """Return the upright text style. A font's own default is often its thinnest or its narrowest."""
        location = self._with_values({}, **_REGULAR)
        if size := self._axes.get("opsz"):
            smallest, largest = _TEXT_SIZES
            return self._with_values(location, opsz=min(max(size.default_value, smallest), largest))
        return location

    def named(self, style: str) -> Location:
        """Return the location of a weight such as 600, or of one of the font's styles such as SemiBold."""
        weights = self._axes.get("wght")
        is_number = re.fullmatch("[0-9]{1,4}", style)
        if weights and is_number and weights.min_value <= int(style) <= weights.max_value:
            return self._with_values(self.regular(), wght=int(style))
        styles, tags = self._styles(), [axis.tag for axis in self._face.axis_infos]
        for name, coordinates in styles.items():
            if _style_key(name) == _style_key(style):
                return dict(zip(tags, coordinates, strict=True))
        choices = [f"a weight from {weights.min_value:g} to {weights.max_value:g}"] if weights else []
        if not (choices := [*choices, *list(styles)[:12]]):
            raise PixeltoolsError(
                f"{self._file} has only one style. Leave out #{style}, and give the file of the one you want."
            )
        raise PixeltoolsError(f"{self._file} has no style {style!r}. After #, write {series(choices, 'or')}.")

    def bolder(self, location: Location) -> Location:
        """Return the bold of a style, or the style itself if the font has nothing heavier."""
        is_bold = location.get("wght", 0) >= MIN_BOLD_WEIGHT
        return self._with_values(location, wght=max(_BLACK if is_bold else _BOLD, location.get("wght", 0)))

    def slanted(self, location: Location) -> Location:
        """Return the italic of a style, or the style itself if the font has no axis for that."""
        return (
            self._with_values(location, ital=1)
            if "ital" in self._axes
            else self._with_values(location, slnt=_OBLIQUE)
        )

    def _styles(self) -> dict[str, list[float]]:
        return {
            name: instance.design_coords
            for instance in self._face.named_instances
            if (name := self._face.get_name(instance.subfamily_name_id))
        }

    def _with_values(self, location: Location, **values: float) -> Location:
        """Set those of the axes that the font has, each as near to its value as it goes."""
        return location | {
            tag: min(max(value, axis.min_value), axis.max_value)
            for tag, value in values.items()
            if (axis := self._axes.get(tag))
        }


def _style_key(style: str) -> str:
    return re.sub(r"[\s_-]", "", style).casefold()
