"""Writing an export's files into a folder: all of them or none, and never over the user's own."""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from pixeltools import PixeltoolsError
from pixeltools.files import (
    USUAL_FOLDER_PERMISSIONS,
    PathLike,
    check_not_inputs,
    check_writable,
    claim_temporary,
    file_identity,
    inherit_permissions,
    overwrite_refusal,
    permissions_from,
    remove_stale_temporaries,
    restrict_permissions,
    temporary_name,
    without_fragment,
    written_log_path,
)
from pixeltools.runtime import uninterrupted

from .earlier_export import EarlierExport
from .exporters import EXPORTERS


@contextmanager
def staged(
    folder: PathLike,
    names: Sequence[str],
    inputs: Iterable[PathLike],
    format: str,
    *,
    force: bool,
    is_whole: bool = True,
) -> Iterator[Path]:
    """Yield a scratch folder for the named files, which move into `folder` at the end.

    Args:
        folder: It is made if it is missing.
        names: The files to be written. An image that is the same as before is left, and so keeps its date.
        inputs: The files that the deck is made from, which are never replaced or removed.
        format: The export format's name.
        force: Also replace files that no export wrote, or that have changed since.
        is_whole: Whether these are all of the deck's files, so that the others of an earlier export can go.
    """
    target, sources = Path(folder), [without_fragment(path) for path in inputs]
    if os.path.exists(target) and not os.path.isdir(target):
        raise PixeltoolsError(f"{target} is a file, and a deck needs a folder. Choose another name.")
    check_not_inputs((target / name for name in names), sources)
    remove_stale_temporaries(os.path.abspath(target))
    scratch = target / temporary_name()
    made = [path for path in (target, *target.parents) if not os.path.exists(path)]
    try:
        scratch.mkdir(0o700, parents=True)
        if made:  # The cards' names may be private too.
            restrict_permissions(target, permissions_from(sources, USUAL_FOLDER_PERMISSIONS))
        with claim_temporary(scratch):
            yield scratch
            with _export_lock():
                earlier = EarlierExport(target, format)
                changed = [name for name in names if not _is_same(scratch / name, target / name)]
                outdated = _without_inputs(target, earlier.names() - set(names), sources) if is_whole else []
                removed = _check_and_choose_removed(earlier, changed, outdated, force)
                _set_permissions(scratch, target, changed, [*sources, *(target / name for name in names)])
                with uninterrupted():
                    _move_in(scratch, target, changed)
                    for name in removed:
                        (target / name).unlink(missing_ok=True)
                    earlier.record.update(format, names, removed)
    except OSError as error:
        raise PixeltoolsError(f"cannot write to {target}: {error.strerror}. Choose another place.") from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        with suppress(OSError):  # Succeeds only for folders made here that stayed empty.
            for path in made:
                path.rmdir()


@contextmanager
def _export_lock() -> Iterator[None]:
    """Keep other exports from moving files in. Drawing is not locked, so one lock serves all folders."""
    from filelock import FileLock  # slow to import, and the drawing processes never need it

    with ExitStack() as stack:
        if log := written_log_path():
            with suppress(OSError, NotImplementedError):  # Some disks have no locks.
                stack.enter_context(FileLock(log.with_suffix(".lock")))
        yield


def _without_inputs(folder: Path, names: Iterable[str], sources: Iterable[PathLike]) -> list[str]:
    """Leave out the files that the deck reads: an earlier export's card may have become one of its pictures."""
    read = set(map(file_identity, sources))
    return sorted(name for name in names if file_identity(folder / name) not in read)


def _check_and_choose_removed(
    earlier: EarlierExport, replaced: list[str], outdated: list[str], force: bool
) -> list[str]:
    """Refuse to go on if one of the user's files is in the way. Return the outdated files that are to go."""
    removed = [name for name in outdated if earlier.is_untouched(name)]
    # A retouched card that has left the deck can stay, but in an order it would be printed.
    is_order = EXPORTERS[earlier.format].is_print_order
    retouched = [name for name in outdated if is_order and name not in removed and earlier.is_recorded(name)]
    for name in replaced:
        check_writable(earlier.folder / name)
    if not force:
        existing = (name for name in replaced if (earlier.folder / name).exists())
        if in_the_way := [name for name in existing if not earlier.is_untouched(name)] + retouched:
            raise overwrite_refusal([earlier.folder / name for name in in_the_way], "Choose another folder")
    return removed + retouched


def _set_permissions(scratch: Path, target: Path, names: list[str], relatives: Iterable[PathLike]) -> None:
    """Give a replacement the permissions of the old file, and make a new one as private as its relatives."""
    for_new_files = permissions_from(relatives)
    for name in names:
        restrict_permissions(scratch / name, for_new_files)
        inherit_permissions(scratch / name, target / name)


def _is_same(new: Path, old: Path) -> bool:
    """Compare two files. JSON never counts as the same, since its date tells which export is the latest."""
    return (
        old.is_file()
        and not old.is_symlink()
        and old.stat().st_size == new.stat().st_size
        and new.suffix != ".json"
        and old.read_bytes() == new.read_bytes()
    )


def _move_in(scratch: Path, target: Path, names: list[str]) -> None:
    """Move the files in, or undo it all. JSON goes last, so that it never names a file that is not there yet."""
    (aside := scratch / ".replaced").mkdir()
    try:
        for name in sorted(names, key=lambda name: (name.endswith(".json"), name)):
            with suppress(FileNotFoundError):
                (target / name).rename(aside / name)
            (scratch / name).rename(target / name)
    except BaseException:
        for name in names:
            with suppress(OSError):
                if (aside / name).exists():
                    (aside / name).replace(target / name)
                elif not (scratch / name).exists():
                    (target / name).unlink()
        raise
