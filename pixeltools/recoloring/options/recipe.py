"""What the user asked for, checked once and applied to any number of images."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple, TypeAlias, Unpack

from pixeltools.arrays.pixels import PointsLike, points_of
from pixeltools.color.inks import DEFAULT_TOLERANCE
from pixeltools.color.parsing import RGBA, ColorLike, color_name, parse_color, to_hex
from pixeltools.errors import PixeltoolsError
from pixeltools.files.paths import PathLike

from .keywords import ColorsLike, MappingLike, MaskLike, RecipeOptions
from .ramps import names_a_palette, pair_ramps, read_entries

Box: TypeAlias = tuple[int, int, int, int]
"""X, Y, width and height."""


class _Default(str):
    """A default, as told from the same word given on purpose."""


DEFAULT_SOURCE = _Default("red")


class Pick(NamedTuple):
    """The colour that the image has at a point."""

    x: int
    y: int


class Swap(NamedTuple):
    """A colour to change and what it becomes, as they were asked for."""

    source: RGBA | Pick
    target: RGBA | Pick
    name: str | None
    """The source's name, if it was given by one."""
    label: str | None = None
    """The source as it was written, to tell of it if it matches nothing. A palette's entries have none."""


@dataclass(frozen=True)
class Recipe:
    swaps: tuple[Swap, ...]
    """Empty if the choice is by place alone: `objects`, or else all of the mask and the box."""
    target: RGBA | Pick
    """What a choice by place becomes."""
    tolerance: float = DEFAULT_TOLERANCE
    exact: bool = False
    keep_lightness: bool = False
    match: bool = False
    include_skin: bool = False
    outside: bool = False
    mask: "MaskLike | None" = None
    box: Box | None = None
    at: tuple[Sequence[float], ...] = ()
    objects: tuple[Sequence[float], ...] = ()
    object_boxes: tuple[Box, ...] = ()
    takes_whole_things: bool = False
    """Whether the objects are taken whole, and not just in their main material."""
    added: tuple[Sequence[float], ...] = ()
    """Points on patches that the colour missed."""
    add_mask: "MaskLike | None" = None
    """An area that changes too."""
    invert: bool = False
    needs_coverage: bool = False
    """Whether a soft edge's shares must be true coverage. To paint a hue, it is enough to know that it is touched."""
    spared_colors: tuple[tuple[RGBA, str | None], ...] = ()
    spared_things: tuple[Pick, ...] = ()
    palette: tuple[tuple[int, int, int], ...] = ()
    """If there is one, every colour moves onto it, and there are no swaps."""
    dither: bool = False
    flattens: bool = False
    """Whether the picture is laid on `target`, and nothing else is done."""
    files: tuple[PathLike, ...] = ()
    """The masks and the palettes, where they were given as files."""

    @property
    def pixel_option(self) -> str | None:
        """The flag of the first option that means nothing to a drawing of shapes."""
        colors = [self.target, *(color for swap in self.swaps for color in swap[:2])]
        given = {
            "--mask": self.mask is not None,
            "--box": self.box,
            "--at": self.at,
            "--object": self.has_objects,
            "--add": self.added,
            "--add-mask": self.add_mask is not None,
            "--invert": self.invert,
            '--except "@X,Y"': self.spared_things,
            "@X,Y": any(isinstance(color, Pick) for color in colors),
            "--outside": self.outside,
            "--dither": self.dither,
            "--from transparent": self.flattens,
        }
        return next((flag for flag, value in given.items() if value), None)

    @property
    def selects_nothing(self) -> bool:
        return bool(self.palette) or self.flattens

    @property
    def has_objects(self) -> bool:
        return bool(self.objects or self.object_boxes)

    @property
    def takes_any_color(self) -> bool:
        return not self.swaps and not self.has_objects

    @property
    def points_at_things(self) -> bool:
        return self.has_objects or bool(self.added or self.spared_things)

    @property
    def is_local(self) -> bool:
        """Whether a colour's result depends on where it stands."""
        is_confined = self.mask is not None or self.box is not None or bool(self.at) or self.outside
        return is_confined or self.invert or self.points_at_things or self.add_mask is not None


def make_recipe(
    source: ColorLike | None = DEFAULT_SOURCE, target: ColorLike = "blue", **options: Unpack[RecipeOptions]
) -> Recipe:
    """Check and parse the arguments of `recolor`."""
    source = DEFAULT_SOURCE if source is None else source
    _check_choices(source, target, options)
    mapping, palette = options.get("mapping"), options.get("palette")
    mask, add_mask, box = options.get("mask"), options.get("add_mask"), options.get("box")
    objects = _as_points(options.get("object"))
    ramps = [one for one in (source, target) if names_a_palette(one)]
    flattens = _flattens(source, target)
    if mapping is not None:
        swaps = _parse_swaps(mapping)
    elif ramps:
        swaps = tuple(swap._replace(label=None) for swap in _parse_swaps(pair_ramps(source, target)))
    elif flattens or palette is not None or _is_any(source) or (objects and isinstance(source, _Default)):
        swaps = ()
    else:
        swaps = _parse_swaps([(source, target)])
    spared = [(_parse_spared(color), color_name(color)) for color in _as_color_list(options.get("except_"))]
    exact = options.get("exact", False) or bool(ramps)
    if (tolerance := options.get("tolerance")) is None:
        tolerance = 0 if exact else DEFAULT_TOLERANCE
    recipe = Recipe(
        swaps,
        swaps[0].target if swaps else _parse_target(target),
        tolerance=tolerance,
        exact=exact,
        keep_lightness=options.get("keep_lightness", False),
        match=options.get("match", False) or bool(objects) or not swaps,
        include_skin=options.get("include_skin", False),
        outside=options.get("outside", False),
        mask=mask,
        box=None if box is None else _parse_box(box),
        at=_as_points(options.get("at")),
        objects=tuple(one for one in objects if len(one) != 4),
        object_boxes=tuple(_parse_box(one) for one in objects if len(one) == 4),
        takes_whole_things=_is_any(source) or bool(swaps),
        added=_as_points(options.get("add")),
        add_mask=add_mask,
        invert=options.get("invert", False),
        needs_coverage=options.get("invert", False),
        spared_colors=tuple((color, name) for color, name in spared if not isinstance(color, Pick)),
        spared_things=tuple(point for point, _ in spared if isinstance(point, Pick)),
        palette=() if palette is None else read_entries(palette),
        dither=options.get("dither", False),
        flattens=flattens,
        files=tuple(one for one in (mask, add_mask, palette, *ramps) if isinstance(one, str | os.PathLike)),
    )
    _check_swaps(recipe)
    return recipe


def _check_choices(source: ColorLike, target: ColorLike, options: RecipeOptions) -> None:
    """Refuse the options that contradict each other."""
    tolerance, mapping, palette = options.get("tolerance"), options.get("mapping"), options.get("palette")
    if tolerance is not None and not 0 <= tolerance <= 100:
        raise PixeltoolsError(f"the tolerance must be from 0 to 100, not {tolerance}.")
    has_own_colors = (str(source), str(target)) != ("red", "blue")
    if mapping is not None and (isinstance(mapping, str) or has_own_colors):
        raise PixeltoolsError("give either source and target, or a mapping such as {'red': 'blue'}.")
    objects, points, added = map(_as_points, (options.get("object"), options.get("at"), options.get("add")))
    if _is_any(source) and options.get("mask") is None and options.get("box") is None and not objects:
        raise PixeltoolsError("'any' colours a whole area. Give the area with --object, --mask or --box.")
    if objects and points:
        raise PixeltoolsError("--object and --at both say which thing. Give every point to one of them.")
    if options.get("dither") and palette is None:
        raise PixeltoolsError("dithering mixes the colours of a palette. Give one with --palette FILE.")
    if palette is not None and (mapping is not None or has_own_colors):
        raise PixeltoolsError("--palette moves every colour. Leave out --from, --to and --map.")
    flattens = _flattens(source, target)
    spared = _as_color_list(options.get("except_"))
    names_a_part = objects or points or added or spared or options.get("invert")
    if (names_a_part or options.get("add_mask") is not None) and (flattens or palette is not None):
        what = "--from transparent" if flattens else "--palette"
        raise PixeltoolsError(f"{what} takes the whole picture. Confine it with --mask or --box alone.")
    if flattens and _is_transparent(target):
        raise PixeltoolsError("--from transparent lays the picture on a colour. Give --to an opaque one.")


def _check_swaps(recipe: Recipe) -> None:
    """Refuse the options that need other colours than the recipe has."""
    if recipe.outside and (not recipe.swaps or recipe.has_objects or recipe.at):
        raise PixeltoolsError(
            "--outside needs a --from colour, and takes it at the border. Leave out --at and --object."
        )
    if recipe.added and (len(recipe.swaps) != 1 or recipe.exact):
        raise PixeltoolsError(
            "--add puts a missed patch with one --from colour. Without one, or with --exact, use --object."
        )
    if recipe.invert and len({swap.target for swap in recipe.swaps}) > 1:
        raise PixeltoolsError("--invert gives all else one colour. Use --from and --to in place of --map.")


def _flattens(source: ColorLike, target: ColorLike) -> bool:
    is_a_color = not (names_a_palette(source) or names_a_palette(target) or _is_any(source))
    return is_a_color and _is_transparent(source)


def _as_points(given: PointsLike | None) -> tuple[Sequence[float], ...]:
    """Return one point or box, or several, as several."""
    with suppress(TypeError):
        points = points_of(given)
        if all(isinstance(number, Real) for point in points for number in point):
            return points
    raise PixeltoolsError(
        f"a point is two numbers, (x, y), and an object's box is four. {given!r} is neither."
    )


def _is_transparent(color: ColorLike) -> bool:
    found = _parse_color_or_pick(color)
    return not isinstance(found, Pick) and not found[3]


def _is_any(color: ColorLike) -> bool:
    return isinstance(color, str) and color.strip().lower() == "any"


def _as_color_list(colors: ColorsLike | None) -> list[ColorLike]:
    """Return one colour or several, as several."""
    if colors is None:
        return []
    if isinstance(colors, str) or not isinstance(colors, Iterable):
        return [colors]
    items: list[ColorLike] = list(colors)  # type: ignore[arg-type]
    return [items] if items and isinstance(items[0], Real) else items  # type: ignore[list-item]


def _parse_swaps(mapping: MappingLike) -> tuple[Swap, ...]:
    swaps: dict[RGBA | Pick, Swap] = {}
    pairs = mapping.items() if isinstance(mapping, Mapping) else mapping
    for written, replacement in pairs:
        source = _parse_source(written)
        label = written.strip() if isinstance(written, str) else to_hex(parse_color(written))
        swap = Swap(source, _parse_target(replacement), color_name(written), label)
        if swaps.setdefault(swap.source, swap).target != swap.target:
            name = written if isinstance(source, Pick) else to_hex(source)
            raise PixeltoolsError(f"{name} is mapped to two different colours. Keep one of them.")
    if not swaps:
        raise PixeltoolsError("the mapping is empty. Give at least one pair of colours.")
    return tuple(swaps.values())


def _parse_source(written: ColorLike) -> RGBA | Pick:
    if _is_any(written):
        raise PixeltoolsError("'any' stands only for the one source. Write --from any --to COLOR.")
    color = _parse_color_or_pick(written)
    if not isinstance(color, Pick) and color[3] != 255:
        raise PixeltoolsError(f"the colour to change or spare must be opaque, and {written!r} is not.")
    return color


def _parse_spared(written: ColorLike) -> RGBA | Pick:
    if isinstance(written, str) and re.fullmatch(r"\d+,\d+", written):
        raise PixeltoolsError(
            f'{written!r} is not a colour. For the thing under that point, write "@{written}".'
        )
    return _parse_source(written)


def _parse_target(written: ColorLike) -> RGBA | Pick:
    color = _parse_color_or_pick(written)
    if not isinstance(color, Pick) and color[3] not in (0, 255):
        raise PixeltoolsError(f"{written!r} is partly transparent. Use an opaque colour or 'transparent'.")
    return color


def _parse_color_or_pick(color: ColorLike) -> RGBA | Pick:
    if not (isinstance(color, str) and color.lstrip().startswith("@")):
        return parse_color(color)
    if point := re.fullmatch(r"\s*@\s*(-?\d+)\s*,\s*(-?\d+)\s*", color):
        return Pick(int(point[1]), int(point[2]))
    raise PixeltoolsError(f'{color!r} is not a point. Write "@X,Y" in whole pixels, such as "@10,20".')


def _parse_box(box: Sequence[float]) -> Box:
    if len(box) != 4 or not all(float(value).is_integer() for value in box) or min(box[2:]) <= 0:
        raise PixeltoolsError(f"a box is X,Y,W,H in whole pixels, with W and H above 0, not {tuple(box)}.")
    x, y, width, height = map(int, box)
    return x, y, width, height
