"""Work that takes a while and ends in a file to download."""

import logging
import re
import threading
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from pixeltools import PixeltoolsError
from pixeltools.errors import file_errors
from pixeltools.files import remove_temporary

_MAX_FINISHED_JOBS = 4
_STOP_TIMEOUT = 5  # seconds to let a job notice that it has been stopped


@dataclass
class DownloadJob:
    folder: Path
    total: int
    done: int = 0
    file: Path | None = None
    error: str = ""
    warnings: list[str] = field(default_factory=list)
    is_cancelled: bool = False

    def advance(self) -> None:
        """Count one step, or raise if the job has been cancelled."""
        if self.is_cancelled:
            raise PixeltoolsError("stopped.")
        self.done = min(self.done + 1, self.total)


class JobRunner:
    """Runs each job on a thread, and keeps the last few finished ones."""

    def __init__(self) -> None:
        self._jobs: dict[int, tuple[DownloadJob, threading.Thread]] = {}
        self._numbers, self._lock = count(1), threading.Lock()

    def start(self, job: DownloadJob, work: Callable[[DownloadJob], Path]) -> int:
        """Start `work`, and return the job's number. It writes in the job's folder; a folder as result is zipped."""
        thread = threading.Thread(target=_run, args=(job, work), daemon=True)
        with self._lock:
            finished = [number for number, (_, own) in self._jobs.items() if not own.is_alive()]
            for number in finished[:-_MAX_FINISHED_JOBS]:
                remove_temporary(self._jobs.pop(number)[0].folder)
            self._jobs[number := next(self._numbers)] = job, thread
            thread.start()
        return number

    def __getitem__(self, number: int) -> DownloadJob:
        if (found := self._jobs.get(number)) is None:
            raise PixeltoolsError("that download is gone. Start it again.")
        return found[0]

    def stop(self) -> None:
        running = list(self._jobs.values())
        for job, _ in running:
            job.is_cancelled = True
        for _, thread in running:
            thread.join(_STOP_TIMEOUT)


def _run(job: DownloadJob, work: Callable[[DownloadJob], Path]) -> None:
    try:
        with file_errors():
            result = work(job)
            job.file = _zip_folder(result) if result.is_dir() else result
    except PixeltoolsError as error:
        job.error = str(error)
    except MemoryError:
        job.error = "out of memory. Close other programs, or use a smaller size."
    except Exception:  # The page would otherwise wait for ever.
        logging.exception("A download failed.")
        job.error = "something went wrong in pixeltools. The terminal has the details."


def _zip_folder(folder: Path) -> Path:
    path = folder.with_name(f"{folder.name}.zip")
    with zipfile.ZipFile(path, "w", strict_timestamps=False) as archive:
        for file in sorted(folder.rglob("*")):
            if file.is_file():  # A name's stray bytes cannot go in a zip.
                archive.write(file, re.sub("[\ud800-\udfff]", " ", str(file.relative_to(folder))))
    return path
