"""Timing contestants in turn, so that a busy machine slows them alike."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

PIXELTOOLS = shutil.which("pixeltools", path=Path(sys.executable).parent) or "pixeltools"
# An installed package has its bytecode, so let it be written.
_ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
# A child's peak includes its parent's at the fork, so a small parent does the measuring.
_PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""

Command = list[str]


class Row(NamedTuple):
    name: str
    ours: float
    theirs: float
    unit: str
    bar: float | None = None

    @property
    def misses(self) -> bool:
        return self.bar is not None and self.ours > self.bar * self.theirs

    def __str__(self) -> str:
        verdict = "" if self.bar is None else f"  {'MISSES' if self.misses else 'within'} {self.bar:g}×"
        figures = f"{self.ours:8.4g} / {self.theirs:<8.4g}{self.unit:3}"
        return f"{self.name:58}{figures}{self.ours / self.theirs:6.2f}×{verdict}"


def python(script: str, *arguments: str) -> Command:
    return [sys.executable, "-c", script, *arguments]


def race(*contestants: Command | Callable[[], object], rounds: int = 7) -> list[float]:
    """Median wall seconds of each command or function, after one round of warm-up."""
    times: list[list[float]] = [[] for _ in contestants]
    for _ in range(rounds + 1):
        for contestant, own in zip(contestants, times, strict=True):
            start = time.perf_counter()
            if callable(contestant):
                contestant()
            else:
                subprocess.run(contestant, check=True, capture_output=True, env=_ENVIRONMENT)
            own.append(time.perf_counter() - start)
    return [statistics.median(own[1:]) for own in times]


def peak_megabytes(command: Command) -> float:
    unit = 1 if sys.platform == "darwin" else 1024  # bytes
    return int(subprocess.check_output(python(_PEAK, *command))) * unit / 1e6


def megabytes(*paths: str | Path) -> float:
    return sum(Path(path).stat().st_size for path in paths) / 1e6
