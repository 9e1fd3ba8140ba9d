"""`python -m benchmarks [NAME ...]` runs the named benchmarks, or all, and exits 1 if a row misses its bar."""

import sys
from contextlib import chdir
from importlib import import_module
from tempfile import TemporaryDirectory

NAMES = [
    "recolor",
    "selection",
    "memory",
    "batch",
    "graphics",
    "drawing",
    "growth",
    "svg",
    "deck",
    "custom_decks",
    "layouts",
    "studio",
    "games",
]

missed = 0
for name in sys.argv[1:] or NAMES:
    benchmark = import_module(f"benchmarks.{name}")
    with TemporaryDirectory() as folder, chdir(folder):
        for row in benchmark.rows():
            print(row, flush=True)
            missed += row.misses
sys.exit(bool(missed))
