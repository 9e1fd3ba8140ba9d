"""What the user asked for, checked once and applied to any number of images."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ..arrays import ImageLike, PointsLike, points_of
from ..color import RGBA, ColorLike, parse_color, to_hex
from ..errors import PixeltoolsError

MappingLike: TypeAlias = Mapping[str, ColorLike] | Iterable[tuple[ColorLike, ColorLike]]
MaskLike: TypeAlias = "ImageLike | str | os.PathLike[str]"


class Pick(NamedTuple):
    """The colour that the image has at a point."""

    x: int
    y: int


@dataclass(frozen=True)
class Recipe:
    pairs: tuple[tuple[RGBA | Pick, RGBA | Pick], ...]
    tolerance: float | None = None
    exact: bool = False
    keep_lightness: bool = False
    mask: "MaskLike | None" = None
    box: tuple[int, int, int, int] | None = None
    at: tuple[Sequence[float], ...] = ()

    @property
    def is_local(self) -> bool:
        """Whether a colour's fate depends on where it stands."""
        return self.mask is not None or self.box is not None or bool(self.at)


def make_recipe(
    source: ColorLike = "red",
    target: ColorLike = "blue",
    *,
    mapping: MappingLike | None = None,
    tolerance: float | None = None,
    exact: bool = False,
    keep_lightness: bool = False,
    mask: "MaskLike | None" = None,
    box: Sequence[int] | None = None,
    at: PointsLike | None = None,
) -> Recipe:
    if tolerance is not None and not 0 <= tolerance <= 100:
        raise PixeltoolsError(f"the tolerance must be from 0 to 100, not {tolerance}.")
    if mapping is not None and (isinstance(mapping, str) or (str(source), str(target)) != ("red", "blue")):
        raise PixeltoolsError("give either source and target, or a mapping such as {'red': 'blue'}.")
    wanted = [(source, target)] if mapping is None else mapping
    return Recipe(_pairs(wanted), tolerance, exact, keep_lightness, mask, _box(box), points_of(at))


def _pairs(mapping: MappingLike) -> tuple[tuple[RGBA | Pick, RGBA | Pick], ...]:
    targets: dict[RGBA | Pick, RGBA | Pick] = {}
    for written, replacement in mapping.items() if isinstance(mapping, Mapping) else mapping:
        source, target = _color_or_pick(written), _color_or_pick(replacement)
        if not isinstance(source, Pick) and source[3] != 255:
            raise PixeltoolsError(f"the colour to change must be opaque, and {written!r} is not.")
        if not isinstance(target, Pick) and target[3] not in (0, 255):
            raise PixeltoolsError(
                f"{replacement!r} is partly transparent. Use an opaque colour or 'transparent'."
            )
        if targets.setdefault(source, target) != target:
            name = written if isinstance(source, Pick) else to_hex(source)
            raise PixeltoolsError(f"{name} is mapped to two different colours. Keep one of them.")
    if not targets:
        raise PixeltoolsError("the mapping is empty. Give at least one pair of colours.")
    return tuple(targets.items())


def _color_or_pick(color: ColorLike) -> RGBA | Pick:
    if not (isinstance(color, str) and color.lstrip().startswith("@")):
        return parse_color(color)
    if point := re.fullmatch(r"\s*@\s*(-?\d+)\s*,\s*(-?\d+)\s*", color):
        return Pick(int(point[1]), int(point[2]))
    raise PixeltoolsError(f"{color!r} is not a point. Write @X,Y in whole pixels, such as @10,20.")


def _box(box: Sequence[int] | None) -> tuple[int, int, int, int] | None:
    if box is None:
        return None
    if len(box) != 4 or not all(float(value).is_integer() for value in box) or min(box[2:]) <= 0:
        raise PixeltoolsError(f"a box is X,Y,W,H in whole pixels, with W and H above 0, not {tuple(box)}.")
    x, y, width, height = map(int, box)
    return x, y, width, height
