"""Exporting into a folder that holds an earlier export of the same deck."""

import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ..cards.manifest import FILE_NAME
from .staging import staged


@contextmanager
def only_its_cards(folder: Path, inputs: Iterable[Path]) -> Iterator[Path]:
    """Yields where to export some of the cards. The whole deck's description and preview stay."""
    if not (folder / FILE_NAME).is_file():
        yield folder
        return
    with TemporaryDirectory() as temporary:
        yield Path(temporary)
        names = sorted(_listed_in(Path(temporary)))
        with staged(folder, names, inputs) as scratch:
            for name in names:
                shutil.copyfile(Path(temporary, name), scratch / name)


@contextmanager
def without_former_cards(folder: Path) -> Iterator[Path]:
    """Afterwards, the files of cards that were renamed or removed are gone."""
    earlier = _listed_in(folder)
    yield folder
    for name in earlier - _listed_in(folder):
        (folder / name).unlink(missing_ok=True)


def _listed_in(folder: Path) -> set[str]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        document = json.loads((folder / FILE_NAME).read_bytes())
        cards = document["cards"]
        names = {document["back"], *(card[key] for card in cards for key in ("file", "back") if key in card)}
        return {name for name in names if Path(name).name == name}
    return set()
