"""Fills a layout's slots in from a row, which gives a `CardFace`."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple, TypeVar

from pixeltools import PixeltoolsError
from pixeltools.color import RGBA, parse_color, to_hex
from pixeltools.errors import suggestion
from pixeltools.messages import Message
from procedural.boxes import Box
from procedural.cards.artwork.easel import Design
from procedural.cards.photos.loading import PictureFile
from procedural.cards.pieces import Piece, inner_outline
from procedural.cards.shapes import parse_shape
from procedural.cards.sizes import DPI
from procedural.cards.themes.colors import contrast
from procedural.cards.themes.theme import ADD_A_FONT
from procedural.typography.marks import Span
from procedural.typography.paragraphs import ALIGNS, LINE_HEIGHT, VALIGNS, ParagraphStyle
from procedural.typography.shaping import check_characters

from . import geometry, values
from .faces import CardFace, GradientFill, Outline, PatternFill, Slot, SlotText
from .problems import Problems
from .reading import Keys, LayoutFile, SlotRule
from .resources import Resources
from .rows import LayoutData, LayoutRow
from .templates import (
    Condition,
    apply_format,
    fill_text,
    fill_value,
    fold_name,
    has_slug,
    placeholders_in,
    sole_placeholder,
    split_format,
    theme_key,
    written_placeholders,
)
from .texts import fill_spans

Value = TypeVar("Value")
_FONT_ADVICE = Message(f'{ADD_A_FONT}, or list it in the slot, as in font = ["sans", "FILE"].', ADD_A_FONT)
_USUAL_SIZE, _LEGIBLE_SIZE = 10, 4.5  # points
_LONGEST_TEXT, _MAX_REPEATS = 4000, 100
_SAME_SHAPE = 0.04
_CUT = "cut"
_EVEN_ENOUGH = 0.1  # of a piece's shorter side, between the widest and narrowest gap round a box
_FITS = ("cover", "contain", "stretch")
_AUTO: RGBA = (-1, -1, -1, -1)  # Stands in until the slots below are known.


class _Fault(NamedTuple):
    message: str
    depends_on_row: bool = False


class _SlotInputs(NamedTuple):
    """All that a slot depends on. Most slots are the same on many cards, and are worked out once."""

    rule: SlotRule
    sheet: tuple[str, Path] | None
    is_small: bool
    cells: tuple[object, ...]
    parents: tuple[Box | None, ...]


class _ResolvedSlot(NamedTuple):
    box: Box | None
    """Also of a slot that is hidden, since others may lie within it."""
    slot: Slot | None
    faults: list[_Fault]


class Resolver:
    """Makes faces from one file's layouts. What is wrong goes to `problems`, and is not raised."""

    def __init__(self, file: LayoutFile, design: Design, problems: Problems, cut: str = "") -> None:
        self.file, self.design, self.problems = file, design, problems
        self.piece = Piece(design.size, cut)
        self.resources = Resources(file, design, problems)
        self._cache: dict[_SlotInputs, _ResolvedSlot] = {}

    def face(self, layout: str, row: LayoutRow, data: LayoutData | None = None) -> CardFace:
        """Resolve a layout for a row, and again for a small card if any slot depends on the size."""
        rules = self.file.layouts[layout]
        slots = self._resolve_slots(rules, row, data, is_small=False)
        depends_on_size = any(rule.depends_on_size for rule in rules)
        return CardFace(
            self.design,
            slots,
            self._resolve_slots(rules, row, data, is_small=True) if depends_on_size else None,
            self.piece.cut,
        )

    def cell(self, name: str, row: LayoutRow, data: LayoutData | None) -> str:
        """Look a placeholder up in the theme, the row or the defaults. Without `data`, a missing column is blank."""
        if theme_key(name) is not None:
            return self.resources.theme_value(name)
        key = fold_name(name)
        if key not in row.cells and key not in self.resources.defaults:
            column, format = split_format(name)
            if format:
                return apply_format(self.cell(column, row, data), format)
            if data:
                raise data.missing_column_error(name)
        picture = row.pictures.get(key)
        return row.cells.get(key) or (picture.name if picture else self.resources.defaults.get(key, ""))

    def holds(self, condition: Condition, row: LayoutRow, is_small: bool) -> bool:
        def cell(name: str) -> str:
            stored = row.numbers.get(fold_name(name)) if condition.compares_numbers else None
            return stored or self.cell(name, row, None)

        return condition.holds(cell, is_small)

    def _resolve_slots(
        self, rules: list[SlotRule], row: LayoutRow, data: LayoutData | None, *, is_small: bool
    ) -> tuple[Slot, ...]:
        boxes: dict[str, Box | None] = dict(geometry.named_boxes(self.piece))
        slots: list[Slot] = []
        for rule in rules:
            keys = dict(rule.keys)
            for condition, changes in rule.variants:
                if self.holds(condition, row, is_small):
                    keys |= changes
            inputs = _SlotInputs(
                rule,
                (data.name, data.folder) if data else None,
                is_small and rule.depends_on_size,
                tuple(row.content_of(fold_name(name)) for name in rule.columns),
                tuple(boxes.get(str(keys.get(key))) for key in ("box", "within")),
            )
            if inputs not in self._cache:
                self._cache[inputs] = _SlotReader(self, rule, keys, row, data).resolve(boxes, is_small)
            box, slot, faults = self._cache[inputs]
            for fault in faults:
                self.problems.add(rule.place, fault.message, row.name if fault.depends_on_row else None)
            boxes.setdefault(rule.name, box)
            if slot and slot.color == _AUTO:
                slot = slot._replace(color=self._best_ink(slot, slots))
            if slot:
                slots.append(slot)
        return tuple(slots)

    def _best_ink(self, slot: Slot, below: list[Slot]) -> RGBA:
        """Choose whichever of the theme's light and line colours reads better on the nearest fill below."""
        grounds = filter(None, (_background_color(one, slot.box) for one in reversed([*below, slot])))
        ground, theme = to_hex(next(grounds, (255, 255, 255))[:3]), self.design.theme
        return parse_color(max((theme.light, theme.line), key=lambda ink: contrast(ink, ground)))


def _background_color(slot: Slot, box: Box) -> RGBA | None:
    """Return the main colour of a slot's fill, if that is mostly opaque and lies under the middle of the box."""
    fill = slot.fill
    if isinstance(fill, GradientFill):
        fill = fill.colors[len(fill.colors) // 2]
    elif isinstance(fill, PatternFill):
        fill = fill.paper
    return fill if fill and fill[3] > 127 and slot.box.contains(*box.centre) else None


class _SlotReader:
    """Parses the keys of one slot of one card. A key that is wrong is noted, and taken as not given."""

    def __init__(
        self, resolver: Resolver, rule: SlotRule, keys: Keys, row: LayoutRow, data: LayoutData | None
    ) -> None:
        self._resolver, self._rule, self._keys, self._row, self._data = resolver, rule, keys, row, data
        self._resources, self._parser = resolver.resources, resolver.resources.parser
        self._faults: list[_Fault] = []

    def resolve(self, boxes: dict[str, Box | None], is_small: bool) -> _ResolvedSlot:
        is_shown = all(self._resolver.holds(one, self._row, is_small) for one in self._rule.conditions)
        box = self._read_box(boxes)
        if not is_shown:  # Its own faults are still faults, but its cells may be anything.
            self._keys = {key: value for key, value in self._keys.items() if not self._depends_on_row(key)}
        slot = self._read_slot(box or Box(0, 0, DPI, DPI))
        faults = [fault for fault in self._faults if is_shown or not fault.depends_on_row]
        return _ResolvedSlot(box, slot if is_shown and box else None, faults)

    def _cell(self, name: str) -> str:
        return self._resolver.cell(name, self._row, self._data)

    def _has_cells(self, value: object) -> bool:
        return all(map(self._cell, written_placeholders(value)))

    def _depends_on_row(self, key: str) -> bool:
        return any(theme_key(name) is None for name in placeholders_in(self._keys.get(key)))

    def _catch_fault(self, key: str, work: Callable[[], Value], default: Value) -> Value:
        try:
            return work()
        except PixeltoolsError as error:
            self._faults.append(_Fault(Message(f"{key}: {error}", error), self._depends_on_row(key)))
            return default

    def _get(self, key: str, parse: Callable[[object], Value], default: Value) -> Value:
        """Fill in and parse a key. A value that needs a blank cell counts as not given."""

        def work() -> Value:
            written = self._keys[key]
            if written == "" or not self._has_cells(written):
                return default
            column = fold_name(sole_placeholder(written) or "")
            is_count = key == "repeat" and column in self._row.numbers
            return parse(self._row.numbers[column] if is_count else fill_value(written, self._cell))

        return self._catch_fault(key, work, default) if key in self._keys else default

    def _read_box(self, boxes: dict[str, Box | None]) -> Box | None:
        def named(name: object) -> Box | None:
            if not isinstance(name, str) or name not in boxes:
                choices = ' Write "card", "safe", "bleed", or a slot that comes before.'
                raise PixeltoolsError(f"there is no box {name!r}.{suggestion(str(name), boxes) or choices}")
            return boxes[name]

        def own(value: object) -> Box | None:
            if isinstance(value, str):
                return named(value)
            if not parent:
                return None
            box = self._parser.box(value, parent)
            if "within" in self._keys or "%" in str(value):  # It already follows the card's shape.
                return box
            return geometry.stretch_box(box, self._resolver.file.size, self._resolver.design.size)

        if "box" not in self._keys:
            self._faults.append(_Fault("it has no box. Add box = [x, y, width, height]."))
        parent = self._get("within", named, None) if "within" in self._keys else boxes["card"]
        if (box := self._get("box", own, None)) is None:
            return None
        return self._require_area(self._inset("inset", box), "box")

    def _inset(self, key: str, box: Box) -> Box:
        return self._get(key, lambda value: self._parser.inset(value, box), box)

    def _require_area(self, box: Box, key: str) -> Box | None:
        if min(box.width, box.height) > 0:
            return box
        if not self._depends_on_row(key):  # A bar whose length comes from a cell may have none.
            self._faults.append(_Fault(f"{key}: it leaves no room. Give it a width and a height above 0."))
        return None

    def _read_slot(self, box: Box) -> Slot:
        get, parser = self._get, self._parser
        shape, is_whole_piece = get("shape", _parse_slot_shape, "rect"), False
        if shape == _CUT or (shape == self._resolver.piece.cut != "rect" and self._fills_piece(box)):
            is_whole_piece = self._fills_piece(box)
            shape, box = self._catch_fault("shape", lambda: self._follow_cut(box), ("rect", box))
        inner = self._require_area(self._inset("padding", box), "padding") or box
        align = get("align", lambda value: values.parse_choice(value, ALIGNS), "center")
        valign = get("valign", lambda value: values.parse_choice(_as_middle(value), list(VALIGNS)), "middle")
        stroke_color = get("stroke", parser.color, None)
        stroke_width = get("stroke_width", parser.extent, None)
        width = parser.length("0.3mm") if stroke_width is None else stroke_width
        dashes: tuple[float, ...] = get("dashes", lambda value: parser.dashes(value, width), ())
        if (stroke_width or dashes) and "stroke" not in self._rule.keys:
            stroke_color = stroke_color or values.BLACK
        repeat = get("repeat", _parse_repeat, 0) if "repeat" in self._keys else None
        image = self._read_image()
        return Slot(
            name=self._rule.name,
            box=box,
            inner=inner,
            shape=shape,
            radius=get("radius", lambda value: parser.extent(value, min(box[2:])), 0.0),
            fill=get("fill", parser.fill, None),
            stroke=stroke_color and Outline(stroke_color, width),
            dashes=dashes,
            shadow=get("shadow", parser.shadow, None),
            color=get("color", lambda value: _AUTO if value == "auto" else parser.color(value), values.BLACK),
            words=self._read_text(align, valign),
            image=image,
            fit=get("fit", lambda value: values.parse_choice(value, _FITS), self._default_fit(image, box)),
            focus=get("focus", values.parse_focus, None),
            zoom=get("zoom", values.parse_zoom, 1.0),
            repeat=repeat,
            align=align,
            valign=valign,
            emblem=get("emblem", str, ""),
            monogram=get("monogram", str, ""),
            rotate=get("rotate", lambda value: values.parse_number(value, -360, 360), 0.0),
            opacity=get("opacity", lambda value: values.parse_number(value, 0, 1), 1.0),
            is_whole_piece=is_whole_piece,
        )

    def _distance_from_edge(self, box: Box) -> float:
        piece = self._resolver.piece
        if self._keys.get("box") == "safe":
            return piece.safe_margin + box.left - piece.safe_box().left
        left, top, right, bottom = box.bounds
        gaps = left, top, piece.size.width - right, piece.size.height - bottom
        if max(gaps) - min(gaps) > _EVEN_ENOUGH * min(piece.size):
            raise PixeltoolsError(
                '"cut" runs all round the piece. Write box = "card" with an inset, or name another shape.'
            )
        return min(gaps)

    def _fills_piece(self, box: Box) -> bool:
        size = self._resolver.piece.size
        whole = geometry.extend_into_bleed(Box(0, 0, *size), size)
        return geometry.extend_into_bleed(box, size) == whole and not self._keys.get("rotate")

    def _follow_cut(self, box: Box) -> tuple[str, Box]:
        """Return the shape and the box of a line that runs along the cut, as far inside it as the box lies."""
        piece = self._resolver.piece
        distance = 0 if self._fills_piece(box) else max(self._distance_from_edge(box), 0)
        if not (found := inner_outline(piece, distance)):
            raise PixeltoolsError("nothing of the piece lies that far inside its cut. Lower the inset.")
        return found

    def _default_fit(self, image: PictureFile | None, box: Box) -> str:
        """Return "stretch" for a frame that was made for its box, so that it follows it on a card of another shape."""
        size, written = self._resolver.design.size, self._resolver.file.size
        if image is None or size == written or box.width < size.width / 2:
            return ""
        width, height = image.read_info().size
        as_written = box.width / box.height * (written.width / written.height) / (size.width / size.height)
        is_frame = abs(width / height / as_written - 1) < _SAME_SHAPE
        return "stretch" if is_frame and not image.art(width, height).is_photo else ""

    def _read_image(self) -> PictureFile | None:
        def picture(value: object) -> PictureFile | None:
            if given := self._row.pictures.get(fold_name(sole_placeholder(self._keys["image"]) or "")):
                return self._resources.open_picture(given)
            name = fold_name(str(value)).strip(":")
            if name in self._resources.icons:
                return self._resources.icons[name]
            if re.fullmatch(r":.*:", str(value)):
                hint = suggestion(name, self._resources.icons) or " Add it under [icons]."
                raise PixeltoolsError(f"there is no icon {name!r}.{hint}")
            folder = self._data.folder if self._data else None
            return self._resources.picture(value, folder, is_slug=has_slug(self._keys["image"]))

        if (image := self._get("image", picture, None)) is None:
            return None
        if isinstance(pairs := self._keys.get("recolor"), dict) and pairs:
            # An empty cell leaves out only its pair.
            filled = (old for old in pairs if self._has_cells(pairs[old]))
            wanted: list[str] = self._catch_fault("recolor", lambda: list(filled), [])
            self._keys = self._keys | {"recolor": {old: pairs[old] for old in wanted} or ""}
        return self._get("recolor", lambda value: self._resources.recolored(image, value), image)

    def _read_text(self, align: str, valign: str) -> SlotText | None:
        get, parser = self._get, self._parser
        size = get("size", lambda value: parser.points(value, 1), parser.points(_USUAL_SIZE, 1))
        legible = _LEGIBLE_SIZE * DPI / 72
        least = min(get("min_size", lambda value: parser.points(value, 0), legible), size)
        family = get("font", self._resources.font, self._resources.font("text"))
        line_height = get("line_height", lambda value: values.parse_number(value, 0.5, 5), LINE_HEIGHT)
        outline = get("outline", lambda value: parser.outline(value, size), None)
        has_marks = get("marks", values.parse_flag, True)

        def words() -> SlotText | None:
            spans = tuple(span for span in self._spans(has_marks) if span.text)
            text = "".join(span.text for span in spans if not span.picture)
            if len(text) > _LONGEST_TEXT:
                raise PixeltoolsError(f"this is over {_LONGEST_TEXT:,} characters long. Shorten it.")
            check_characters(text, family, _FONT_ADVICE)
            icons = {
                span.picture: self._resources.icons[fold_name(span.picture)] for span in spans if span.picture
            }
            found = tuple((name, icon) for name, icon in icons.items() if icon)
            if not (text.strip() or icons) or len(found) < len(icons):
                return None
            style = ParagraphStyle(family, size, least, align, valign, line_height, legible, has_marks)
            return SlotText(spans, found, style, outline)

        return self._catch_fault("text", words, None) if "text" in self._keys else None

    def _spans(self, has_marks: bool) -> Iterable[Span]:
        template = self._keys["text"]
        if isinstance(template, bool | list | dict):
            raise PixeltoolsError(f'{template!r} is not text. Put it in quotes, as in "{{Name}}".')
        if has_marks:
            return fill_spans(str(template), self._cell, self._resources.icons, self._parser.color)
        return [Span(fill_text(str(template), self._cell))]


def _parse_slot_shape(value: object) -> str:
    return _CUT if fold_name(str(value)) == _CUT else parse_shape(value)


def _as_middle(value: object) -> object:
    return "middle" if value in ("center", "centre") else value


def _parse_repeat(value: object) -> int:
    count = values.parse_number(value, 0, _MAX_REPEATS)
    if count % 1:
        raise PixeltoolsError(f"{value!r} is not a whole number.")
    return int(count)
