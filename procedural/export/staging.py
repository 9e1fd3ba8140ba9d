"""Writing several files so that a failure leaves the earlier ones whole."""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from pixeltools import PixeltoolsError
from pixeltools.files import leftovers
from pixeltools.files.atomic import PathLike, check_writable
from pixeltools.files.guard import spare_inputs
from pixeltools.signals import uninterrupted


@contextmanager
def staged(
    folder: PathLike, names: Sequence[str], inputs: Iterable[PathLike], *, outdated: Sequence[str] = ()
) -> Iterator[Path]:
    """Yields a scratch folder for the named files. They move into `folder` at the end, and touch nothing else.

    The `outdated` files go at the same moment. An unchanged image is left, and so keeps its date.
    """
    target = Path(folder)
    if os.path.exists(target) and not os.path.isdir(target):
        raise PixeltoolsError(f"{target} is a file, and a deck needs a folder. Choose another name.")
    spare_inputs((target / name for name in (*names, *outdated)), inputs)
    leftovers.clear_stale(os.path.abspath(target))
    scratch = target / leftovers.temporary_name()
    made = [path for path in (target, *target.parents) if not os.path.exists(path)]
    try:
        scratch.mkdir(parents=True)
        with leftovers.claimed(scratch):
            yield scratch
            # Descriptions go last, so that they never name a file that is not there yet.
            files = sorted(
                (scratch / name for name in names), key=lambda file: (file.suffix == ".json", file)
            )
            for file in files:
                check_writable(target / file.name)
            files = [
                file for file in files if file.suffix == ".json" or not _is_same(file, target / file.name)
            ]
            with uninterrupted():
                _move_in(files, target, scratch / ".replaced")
                for name in set(outdated) - set(names):
                    (target / name).unlink(missing_ok=True)
    except OSError as error:
        raise PixeltoolsError(f"cannot write to {target}: {error.strerror}. Choose another place.") from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        with suppress(OSError):  # Succeeds only for folders made here that stayed empty.
            for path in made:
                path.rmdir()


def _is_same(new: Path, old: Path) -> bool:
    return (
        old.is_file()
        and not old.is_symlink()
        and old.stat().st_size == new.stat().st_size
        and old.read_bytes() == new.read_bytes()
    )


def _move_in(files: list[Path], target: Path, aside: Path) -> None:
    aside.mkdir()
    try:
        for file in files:
            with suppress(FileNotFoundError):
                (target / file.name).rename(aside / file.name)
            file.rename(target / file.name)
    except BaseException:
        for file in files:
            with suppress(OSError):
                if (aside / file.name).exists():
                    (aside / file.name).replace(target / file.name)
                elif not file.exists():
                    (target / file.name).unlink()
        raise
