"""What is chosen on the recolour page, as the library's keywords and as a command."""

from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

from demos.studio.command_lines import command_line
from demos.studio.fields import RequestFields, normalize_color
from pixeltools.color import parse_color
from pixeltools.errors import UsageError
from pixeltools.files import READABLE, WRITABLE

Point = tuple[int, int]
FORMATS = ("png", "jpg", "webp", "tif", "avif")
_SWITCHES = ("match", "keep_lightness", "include_skin", "outside")


@dataclass(frozen=True)
class RecolorChoices:
    objects: list[Point]
    colors: list[str]
    excluded_objects: list[Point]
    excluded_colors: list[str]
    target: str
    tolerance: int | None
    switches: list[str]
    colorways: list[str]
    format: str

    @classmethod
    def of(cls, fields: RequestFields) -> "RecolorChoices":
        choices = cls(
            fields.points("things"),
            fields.colors("colors"),
            fields.points("spared_things"),
            fields.colors("spared_colors"),
            normalize_color(fields.get("target", str, "blue")),
            fields.optional("tolerance", int),
            [name for name in _SWITCHES if fields.get(name, bool, False)],
            fields.colors("colorways"),
            fields.choice("format", FORMATS, ""),
        )
        if bool(choices.objects) == bool(choices.colors):
            raise UsageError("choose things in the picture, or else some of its colours.")
        return choices

    def scaled(self, across: float, down: float) -> "RecolorChoices":
        """Return these choices with their points scaled, for a smaller copy of the picture."""

        def moved(points: list[Point]) -> list[Point]:
            return [(int(x * across), int(y * down)) for x, y in points]

        return replace(self, objects=moved(self.objects), excluded_objects=moved(self.excluded_objects))

    def in_colorway(self, color: str) -> "RecolorChoices":
        return replace(self, target=color, switches=[*self.switches, "match"])

    @property
    def _exclusions(self) -> list[str]:
        return [*self.excluded_colors, *(f"@{x},{y}" for x, y in self.excluded_objects)]

    def keywords(self) -> dict[str, Any]:
        """Return the keywords for `recolor` and `recolor_file`."""
        keywords: dict[str, Any] = dict.fromkeys(self.switches, True)
        keywords |= {"tolerance": self.tolerance, "except_": self._exclusions}
        if self.objects:
            return keywords | {"object": self.objects, "target": self.target}
        if len(self.colors) == 1:
            return keywords | {"source": self.colors[0], "target": self.target}
        return keywords | {"mapping": dict.fromkeys(self.colors, self.target)}

    def _flags(self) -> dict[str, object]:
        flags: dict[str, object] = {"object": [f"{x},{y}" for x, y in self.objects]}
        if len(self.colors) > 1:
            flags["map"] = [f"{color}={self.target}" for color in self.colors]
        else:
            flags |= {"from": self.colors, "to": self.target}
        flags |= {"except": self._exclusions, "tolerance": self.tolerance}
        return flags | {name.replace("_", "-"): True for name in self.switches}

    def output_name(self, name: str, ending: str = "recolored") -> str:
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
        return f"{path.stem}-{ending}{suffix}"

    def _format_flag(self, name: str) -> dict[str, object]:
        suffix = PurePosixPath(self.output_name(name)).suffix
        return {"format": None if suffix == PurePosixPath(name).suffix else suffix[1:]}

    def commands(self, name: str) -> dict[str, str]:
        """Return the commands for this file, for a folder of them, and for the colourways."""
        output, flags = self.output_name(name), self._flags()
        batch = {"out-dir": "recolored"} | flags | self._format_flag(name)
        commands = {
            "one": command_line(["recolor", name, f"./{output}" if output[0] == "-" else output], flags),
            "batch": command_line(["recolor", "FOLDER"], batch),
        }
        if self.colorways and len(self.colors) < 2:  # --colorway takes one --from.
            own = {"to": None, "match": None, "colorway": self.colorways, "out-dir": "colorways"}
            format = self.in_colorway(self.colorways[0])._format_flag(name)
            commands["colorways"] = command_line(["recolor", name], flags | own | format)
        return commands
