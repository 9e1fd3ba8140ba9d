"""Exporting into a folder that holds an earlier export of the same deck."""

import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from pixeltools.errors import UsageError
from pixeltools.files.formats import without_fragment
from pixeltools.files.guard import identity
from pixeltools.files.reading import open_image

from ..cards.deck import Deck
from ..cards.manifest import BACK, FILE_NAME, Files
from .staging import staged


@contextmanager
def only_its_cards(folder: Path, part: Deck, whole: Deck, suffix: str) -> Iterator[Path]:
    """Yields where to export some of a deck's cards. They get their names in the whole, whose other files stay."""
    if BACK + suffix not in _listed_in(folder):
        yield folder
        return
    stems = {card: stem for stem, card in Files.of(whole.cards, whole.back).drawn}
    names = {own + suffix: stems[card] + suffix for own, card in Files.of(part.cards, part.back).drawn}
    with TemporaryDirectory() as temporary:
        yield Path(temporary)
        old, new = (Path(place, BACK + suffix) for place in (folder, temporary))
        if old.is_file() and open_image(old).size != open_image(new).size:
            raise UsageError(
                f"the other cards in {folder} have another size. Give their --width and --bleed, or another folder."
            )
        with staged(folder, list(names.values()), whole.sources) as scratch:
            for own, name in names.items():
                shutil.copyfile(Path(temporary, own), scratch / name)


@contextmanager
def without_former_cards(folder: Path, inputs: Iterable[Path]) -> Iterator[Path]:
    """Afterwards, the files of cards that were renamed or removed are gone, unless the deck now reads them."""
    earlier = _listed_in(folder)
    yield folder
    if former := [folder / name for name in earlier - _listed_in(folder)]:
        spared = {identity(without_fragment(path)) for path in inputs}
        for path in former:
            if identity(path) not in spared:
                path.unlink(missing_ok=True)


def _listed_in(folder: Path) -> set[str]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        document = json.loads((folder / FILE_NAME).read_bytes())
        cards = document["cards"]
        names = {document["back"], *(card[key] for card in cards for key in ("file", "back") if key in card)}
        return {name for name in names if Path(name).name == name}
    return set()
