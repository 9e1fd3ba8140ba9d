"""Writing several files so that a failure leaves the earlier ones whole."""

import os
import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pixeltools import PixeltoolsError
from pixeltools.files.atomic import PathLike, check_writable, temporary_prefix


@contextmanager
def staged(folder: PathLike) -> Iterator[Path]:
    """Yields a scratch folder. Its files move into `folder` at the end, and nothing else there is touched."""
    target = Path(folder)
    if target.exists() and not target.is_dir():
        raise PixeltoolsError(f"{target} is a file, and a deck needs a folder. Choose another name.")
    scratch = target / f"{temporary_prefix(os.getpid())}{os.urandom(4).hex()}"
    made = [path for path in (target, *target.parents) if not path.exists()]
    try:
        scratch.mkdir(parents=True)
        yield scratch
        # Descriptions go last, so that they never name a file that is not there yet.
        files = sorted(scratch.iterdir(), key=lambda file: (file.suffix == ".json", file))
        for file in files:
            check_writable(target / file.name)
        with _uninterrupted():
            _move_in(files, target, scratch / ".replaced")
    except OSError as error:
        raise PixeltoolsError(f"cannot write to {target}: {error.strerror}. Choose another place.") from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        with suppress(OSError):  # Succeeds only for folders made here that stayed empty.
            for path in made:
                path.rmdir()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits for the moment that it takes to swap the files."""
    received: list[int] = []
    handlers = {}
    with suppress(ValueError):  # Only the main thread gets signals.
        for number in (signal.SIGINT, signal.SIGTERM):
            handlers[number] = signal.signal(number, lambda caught, _: received.append(caught))
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])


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
