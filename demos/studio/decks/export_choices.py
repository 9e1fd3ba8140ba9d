"""What is chosen in the download box, as an export and as a command's flags."""

from pathlib import Path
from typing import Any, NamedTuple

from demos.studio.fields import RequestFields
from demos.studio.jobs import DownloadJob
from procedural import Deck, Theme, export_retro
from procedural.commands.deck_output import HOW_TO_PRINT
from procedural.export.exporters import EXPORTERS, Exporter
from procedural.export.formats.retro import retro_warnings
from procedural.export.formats.tts import folder_url

from .choices import DeckChoices

_OPTION_TYPES = {"paper": str, "duplex": str, "bleed": str, "vector": bool, "width": int, "title": str}


class ExportChoices(NamedTuple):
    exporter: Exporter
    options: dict[str, Any]
    output: str

    @classmethod
    def of(cls, fields: RequestFields, deck: DeckChoices) -> "ExportChoices":
        exporter = EXPORTERS[fields.choice("format", EXPORTERS, "pdf")]
        types = {name: kind for name, kind in _OPTION_TYPES.items() if name in exporter.options}
        given = {name: fields.optional(name, kind) for name, kind in types.items()}
        output = f"{'box' if exporter.name == 'box' else 'cards'}{exporter.suffix}"
        if deck.cards and deck.cards.written.casefold() == output:
            output = "deck"  # The command does not write among the pictures that it reads.
        return cls(exporter, {name: value for name, value in given.items() if value}, output)

    def flags(self) -> dict[str, object]:
        format = None if self.exporter.name in ("png", "pdf") else self.exporter.name
        return {"format": format, **self.options}

    def advice(self, home: Path) -> str:
        """Say what to do with the download, if that is not plain."""
        if self.exporter.name == "tts":
            return (
                f"Tabletop Simulator will look for its pictures in a folder named {self.output} in {home}. "
                "Unpack it there, copy tts_deck.json into the game's Saves/Saved Objects folder, and open it "
                "under Objects. That file holds the path, so others would see it if you shared the file."
            )
        sides = (
            HOW_TO_PRINT.get(self.options.get("duplex", "long"), "") if self.exporter.name == "pdf" else ""
        )
        return f"{self.exporter.advice} {sides}".strip()

    def write(self, deck: Deck, theme: Theme, home: Path, job: DownloadJob) -> Path:
        """Export the deck into the job's folder, and return what was written."""
        path = job.folder / self.output
        options = dict(self.options)
        if self.exporter.name == "tts":  # The studio's own folder does not last.
            options["base_url"] = folder_url(home / self.output)
            job.warnings.append(self.advice(home))
        if self.exporter.takes_deck:
            self.exporter.export(deck, path, executor=None, progress=job.advance, **options)
        else:
            export_retro(path, theme)
            job.warnings += retro_warnings(theme)
        return path
