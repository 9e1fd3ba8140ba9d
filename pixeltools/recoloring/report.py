"""What a caller is told about a file."""

from dataclasses import dataclass, field

from pixeltools.files.paths import PathLike


@dataclass(frozen=True)
class Remarks:
    took: dict[str, str] = field(default_factory=dict)
    """The picture's own version of each name that needed one, as hex."""
    landed_on: str | None = None
    """What a selection's typical colour became, as hex, if that is far from its target."""
    spared_people: bool = False
    """Whether skin or hair had the colour, and was left alone."""
    dropped_location: bool = False
    """Whether the input has a GPS position, which the output does not."""
    unmatched: tuple[str, ...] = ()
    """The colours to change, as they were written, that no pixel of any frame has."""


@dataclass(frozen=True)
class Report:
    """What became of one file.

    Attributes:
        input: The file that was read, as it was named.
        output: The file that was to be written, as it was named.
        changed: How many pixels changed, or in an SVG, how many colours.
        total: How many there are.
        warnings: What reading or writing the file lost.
        error: Only in a batch: why the file failed.
        skipped: Whether `skip_existing` passed it over.
        remarks: How the colours were understood, which were not found, and whether a location was dropped.

    >>> Report("in.png", "out.png", changed=1, total=4).share
    0.25
    """

    input: PathLike
    output: PathLike
    changed: int = 0
    total: int = 0
    warnings: list[str] = field(default_factory=list)
    error: str | None = None
    skipped: bool = False
    remarks: Remarks = field(default_factory=Remarks)

    @property
    def share(self) -> float:
        """The share of the pixels that changed, from 0 to 1."""
        return self.changed / max(self.total, 1)
