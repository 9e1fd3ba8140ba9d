"""What is chosen on the recolour page, as the library's keywords and as a command."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any

from demos.studio.command_lines import command_line
from demos.studio.fields import RequestFields, normalize_color
from pixeltools.arrays import Bytes
from pixeltools.color import parse_color, to_hex
from pixeltools.errors import UsageError
from pixeltools.files import READABLE, WRITABLE, is_svg_name
from pixeltools.recoloring import (
    ColorStep,
    Colorway,
    SelectionStep,
    StepSettings,
    masks_needed,
    nearest_plain_steps,
    parse_colorways,
    plain_keywords,
)

from .steps import read_step

FORMATS = ("png", "jpg", "webp", "tif", "avif")
SHEET_NAME = "sheet.png"
_FLAG_NAMES = {"source": "from", "target": "to", "except_": "except"}


def read_colorways(fields: RequestFields) -> tuple[Colorway, ...]:
    """Read colourways, each of which has a `color` and may have a `name`."""
    written = [
        f"{one.get('name', str, '')}={normalize_color(one.get('color', str, ''))}"
        for one in map(RequestFields, fields.get("colorways", list, []))
    ]
    colorways = parse_colorways(written)
    if any(one.name.casefold() in ("mask", "add-mask") for one in colorways):
        raise UsageError("a selection's own file has that name. Give the colourway another.")
    return colorways


@dataclass(frozen=True)
class RecolorChoices:
    steps: Sequence[SelectionStep]
    settings: StepSettings
    target: str
    match: bool
    keep_lightness: bool
    format: str

    @classmethod
    def of(cls, fields: RequestFields) -> "RecolorChoices":
        steps = [read_step(RequestFields(one)) for one in fields.get("steps", list, [])]
        if all(step.spares for step in steps):
            raise UsageError("choose things in the picture, or some of its colours.")
        cuts_out = fields.get("cut_out", bool, False)
        settings = StepSettings(
            fields.optional("tolerance", int),
            fields.get("outside", bool, False),
            fields.get("include_skin", bool, False),
            whole=cuts_out,
        )
        return cls(
            steps,
            settings,
            "transparent" if cuts_out else normalize_color(fields.get("target", str, "blue")),
            fields.get("match", bool, False) and not cuts_out,
            fields.get("keep_lightness", bool, False) and not cuts_out,
            fields.choice("format", FORMATS, ""),
        )

    @property
    def cuts_out(self) -> bool:
        """Whether the chosen things are kept whole, and all else is removed."""
        return self.settings.whole

    @property
    def needs_mask(self) -> bool:
        return bool(masks_needed(self.steps))

    def in_colorway(self, color: str) -> "RecolorChoices":
        return replace(self, target=color, match=True)

    def mask_names(self, name: str) -> dict[str, str]:
        """Name the picture's mask files, by their keywords."""
        stem = PurePosixPath(name).stem
        return {keyword: f"{stem}-{keyword.replace('_', '-')}.png" for keyword in masks_needed(self.steps)}

    def keywords(self, masks: Mapping[str, Bytes | Path | str]) -> dict[str, Any]:
        """Return the keywords for `recolor` and `recolor_file`, given the masks that the steps need."""
        look = {"invert": self.cuts_out, "match": self.match, "keep_lightness": self.keep_lightness}
        if not (plain := nearest_plain_steps(self.steps)):
            return {"source": "any", **masks, "target": self.target} | look
        colors, keywords = plain_keywords(plain)
        corrections = {"except_": keywords.pop("except_"), **masks}
        if len(colors) > 1:
            keywords["mapping"] = dict.fromkeys(colors, self.target)
        elif colors or self.cuts_out:
            keywords = {"source": colors[0] if colors else "any"} | keywords | {"target": self.target}
        else:
            keywords["target"] = self.target
        has_colors = any(isinstance(step, ColorStep) for step in plain)
        settings = {
            "tolerance": self.settings.tolerance if has_colors else None,
            "include_skin": self.settings.include_skin,
            "outside": self.settings.outside and bool(colors),
        }
        return keywords | corrections | look | settings

    def _flags(self, name: str) -> dict[str, object]:
        masks = {key: f"./{file}" if file[0] == "-" else file for key, file in self.mask_names(name).items()}
        flags: dict[str, object] = {}
        for keyword, value in self.keywords(masks).items():
            if keyword == "mapping":
                keyword, value = "map", [f"{color}={target}" for color, target in value.items()]
            elif keyword in ("object", "add"):
                value = [",".join(map(str, place)) for place in value]
            flags[_FLAG_NAMES.get(keyword, keyword.replace("_", "-"))] = value
        return flags

    def output_name(self, name: str, ending: str = "") -> str:
        """Name the output. It has the input's format, unless that cannot be written or would lose transparency."""
        path = PurePosixPath(name)
        suffix = f".{self.format}" if self.format else path.suffix
        kind = next((one for one in READABLE if suffix[1:].lower() in one.extensions), None)
        is_clear = parse_color(self.target)[3] < 255
        if not self.format and suffix.lower() not in (".svg", ".svgz"):
            if kind is None or (is_clear and not kind.holds.alpha):
                suffix = ".png"
            elif kind not in WRITABLE:
                suffix = ".png" if is_clear else ".jpg"
        ending = ending or ("cut-out" if self.cuts_out else "recolored")
        return f"{path.stem}-{ending}{suffix}"

    def _format_flag(self, name: str) -> dict[str, object]:
        suffix = PurePosixPath(self.output_name(name)).suffix
        return {"format": None if suffix == PurePosixPath(name).suffix else suffix[1:]}

    def commands(self, name: str, colorways: Sequence[Colorway]) -> dict[str, str]:
        """Return the commands for this file, for a folder of them, and for the colourways."""
        output, flags = self.output_name(name), self._flags(name)
        commands = {
            "one": command_line(["recolor", name, f"./{output}" if output[0] == "-" else output], flags)
        }
        if not self.needs_mask:
            batch = {"out-dir": "recolored"} | flags | self._format_flag(name)
            commands["batch"] = command_line(["recolor", "FOLDER"], batch)
        if colorways and not self.cuts_out and "map" not in flags:  # --colorway takes one --from.
            opaque = self.in_colorway("black")
            own: dict[str, object] = {"to": None, "match": None, "colorway": list(map(_written, colorways))}
            own |= {"out-dir": "colorways"} | opaque._format_flag(name)
            if not is_svg_name(opaque.output_name(name)):
                own["preview"] = f"colorways/{SHEET_NAME}"
            commands["colorways"] = command_line(["recolor", name], flags | own)
        return commands


def _written(colorway: Colorway) -> str:
    code = to_hex(colorway.color)[1:]
    return code if colorway.name == code else f"{colorway.name}={code}"
