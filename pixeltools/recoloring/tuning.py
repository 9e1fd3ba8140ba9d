"""The base of each stage's table of thresholds. `python -m scoring --set` tries other values in them."""


class TuningTable:
    """Read-only values, given as class attributes. A frozen dataclass would add 1 ms a table to every start."""

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__}.{name} is read-only")
