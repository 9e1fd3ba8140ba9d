"""What is chosen in the download box, as an export and as a command's flags."""

from pathlib import Path
from typing import Any, NamedTuple

from procedural import Deck, Theme, export_retro
from procedural.export.exporters import EXPORTERS, Exporter

from .fields import Fields
from .jobs import Job

_KINDS = {"paper": str, "duplex": str, "bleed": str, "vector": bool, "width": int, "title": str}


class ExportChoices(NamedTuple):
    exporter: Exporter
    options: dict[str, Any]

    @classmethod
    def of(cls, fields: Fields) -> "ExportChoices":
        exporter = EXPORTERS[fields.choice("format", EXPORTERS, "pdf")]
        given = {
            name: fields.optional(name, kind) for name, kind in _KINDS.items() if name in exporter.options
        }
        return cls(exporter, {name: value for name, value in given.items() if value})

    @property
    def output(self) -> str:
        return f"{'box' if self.exporter.name == 'box' else 'cards'}{self.exporter.suffix}"

    def flags(self) -> dict[str, object]:
        return {
            "format": None if self.exporter.name in ("png", "pdf") else self.exporter.name,
            **self.options,
        }

    def write(self, deck: Deck, theme: Theme, job: Job) -> Path:
        path = job.folder / self.output
        if self.exporter.takes_deck:
            self.exporter.export(deck, path, executor=None, progress=job.advance, **self.options)
        else:
            export_retro(path, theme)
        return path
