"""Which sets there are. It draws nothing, so it is cheap to import."""

import os

PREFIX = "set:"
SETS: dict[str, str] = {
    "animals": "24 animals with their names",
    "shapes": "18 shapes with their names",
    "letters": "each capital with its small letter",
    "counting": "each numeral from 1 to 20 with that many things",
    "sums": "sums up to 20 with their answers",
}


def is_set(source: str | os.PathLike[str]) -> bool:
    """Whether it asks for a set, known or not. A file of that very name comes first."""
    return os.fspath(source).startswith(PREFIX) and not os.path.exists(source)
