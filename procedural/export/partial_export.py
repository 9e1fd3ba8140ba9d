"""Exporting some cards into a folder that holds an earlier export of their deck."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pixeltools.errors import UsageError
from pixeltools.files import open_image
from procedural.cards.deck import Deck
from procedural.cards.manifest import BACK, FILE_NAME, CardFiles

from .staging import staged


@contextmanager
def partial_export(folder: Path, part: Deck, whole: Deck, format: str, force: bool) -> Iterator[Path]:
    """Yield a folder to export `part` to. Its files then replace theirs in the whole deck, whose others stay."""
    suffix = f".{format}"
    if not ((folder / FILE_NAME).is_file() and (folder / (BACK + suffix)).is_file()):
        yield folder
        return
    stems = {card: stem for stem, card in CardFiles.of(whole.cards, whole.back).drawn}
    names = {own + suffix: stems[card] + suffix for own, card in CardFiles.of(part.cards, part.back).drawn}
    with TemporaryDirectory() as temporary:
        yield Path(temporary)
        old, new = folder / names[BACK + suffix], Path(temporary, BACK + suffix)
        if old.is_file() and open_image(old).size != open_image(new).size:
            raise UsageError(
                f"the other cards in {folder} have another size. Give their --width and --bleed, or another folder."
            )
        with staged(folder, [*names.values()], whole.sources, format, force=force, is_whole=False) as scratch:
            for own, name in names.items():
                shutil.copyfile(Path(temporary, own), scratch / name)
