"""What a caller is told about a file."""

from dataclasses import dataclass, field

from ..files.atomic import PathLike


@dataclass(frozen=True)
class Remarks:
    took: dict[str, str] = field(default_factory=dict)
    """The picture's own version of each name that needed one, as hex."""
    landed_on: str | None = None
    """What a selection's typical colour became, as hex, if that is far from its target."""
    spared_people: bool = False


@dataclass(frozen=True)
class Report:
    """What became of one file."""

    input: PathLike
    output: PathLike
    changed: int = 0
    total: int = 0
    warnings: list[str] = field(default_factory=list)
    error: str | None = None
    """Only in a batch: why the file failed."""
    skipped: bool = False
    remarks: Remarks = field(default_factory=Remarks)

    @property
    def share(self) -> float:
        """Of the pixels that changed, from 0 to 1."""
        return self.changed / max(self.total, 1)
