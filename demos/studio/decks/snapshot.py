"""A deck as it stood when the page asked for it, or why it could not be made."""

from dataclasses import dataclass
from pathlib import Path

from demos.studio.sandbox import Sandbox
from pixeltools import PixeltoolsError
from pixeltools.errors import file_errors
from pixeltools.files import FileSignatures, signatures_of, without_fragment
from procedural import Card, Deck
from procedural.cards.layouts.drawing import forget_changed_fonts
from procedural.sheets.tables import ErrorInFiles

from .choices import DeckChoices


@dataclass(frozen=True)
class DeckSnapshot:
    deck: Deck | None
    problems: tuple[str, ...]
    signatures: FileSignatures

    @classmethod
    def of(cls, choices: DeckChoices, sandbox: Sandbox) -> "DeckSnapshot":
        # A file that is saved while it is read still counts as changed.
        before = signatures_of(choices.files)
        deck, files = None, set(choices.files)
        problems: tuple[str, ...] = ()
        try:
            with file_errors():
                deck = choices.deck()
            files |= deck.sources
        except PixeltoolsError as error:
            problems = (str(error),)
            if isinstance(error, ErrorInFiles):
                files.update(error.files)
                if choices.layout and error.problems:  # The editor marks each on its own line.
                    problems = error.problems
            files |= {path.parent for path in files}  # A missing file may be about to appear.
        watched = {Path(without_fragment(path)) for path in files}
        return cls(deck, problems, signatures_of(filter(sandbox.allows, watched)) | before)

    @property
    def sides(self) -> list[Card]:
        """Each card, and then each back."""
        if self.deck is None:
            return []
        own_backs = [card.back for card in self.deck if card.back]
        usual = [self.deck.back] if len(own_backs) < len(self.deck) else []
        return [*self.deck, *dict.fromkeys([*usual, *own_backs])]

    def has_changed(self) -> bool:
        """Whether any of its files has changed since. If a font has, the caches that hold it are emptied."""
        changed = [
            path
            for path, signature in signatures_of(self.signatures).items()
            if signature != self.signatures[path]
        ]
        forget_changed_fonts(changed)
        return bool(changed)
