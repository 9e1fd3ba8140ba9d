"""The export formats: what each writes, and which options it takes."""

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypedDict, Unpack, cast

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from concurrent.futures import Executor

    from pixeltools.files import PathLike
    from procedural.cards.deck import Deck


class ExportOptions(TypedDict, total=False):
    """The formats' options. Each is also a flag of the commands that make decks."""

    width: int
    dpi: float
    bleed: str
    paper: str
    duplex: str
    back_offset: "Sequence[float]"
    vector: bool
    gap: str
    cut_file: "PathLike"
    thickness: float
    title: str
    base_url: str
    force: bool


class Export(Protocol):
    """A format's function. It is given only its `Exporter`'s options, and `force` if it writes a folder."""

    def __call__(
        self,
        deck: "Deck",
        path: "PathLike",
        /,
        *,
        executor: "Executor | None",
        progress: "Callable[[], object] | None",
        **options: Unpack[ExportOptions],
    ) -> None: ...


class Exporter(NamedTuple):
    """An export format. Its function is `export_NAME`, in formats/NAME.py."""

    name: str
    options: tuple[str, ...] = ()
    suffix: str = ""
    """The suffix of the one file that it writes. Without one, it writes a folder."""
    repeats_cards: bool = False
    """Whether a card is there as often as its count says."""
    one_file_per_card: bool = False
    """Whether each card has a file, listed in a deck.json."""
    is_print_order: bool = False
    """Whether its files say what a service prints, and so replace all those of an earlier order."""
    file_names: str = ""
    """A pattern for those of its files whose number varies, if it has no deck.json to list them."""
    takes_deck: bool = True
    advice: str = ""

    @property
    def export(self) -> Export:
        """The format's function, imported on first use."""
        module = import_module(f".formats.{self.name}", __package__)
        return cast(Export, getattr(module, f"export_{self.name}"))


_SIZE = ("width", "dpi")
EXPORTERS = {
    one.name: one
    for one in (
        Exporter("png", (*_SIZE, "bleed"), one_file_per_card=True),
        Exporter("svg", (*_SIZE, "bleed"), one_file_per_card=True),
        Exporter(
            "pdf",
            (*_SIZE, "bleed", "paper", "duplex", "back_offset", "vector", "gap", "cut_file"),
            suffix=".pdf",
            repeats_cards=True,
            advice="Print it at actual size.",
        ),
        Exporter(
            "box",
            ("paper", "thickness", "title"),
            suffix=".pdf",
            repeats_cards=True,
            advice="Print it at actual size, on card.",
        ),
        Exporter("atlas", (*_SIZE, "bleed"), file_names=r"atlas-\d+\.(png|json)"),
        Exporter("tts", (*_SIZE, "base_url"), repeats_cards=True, file_names=r"tts_(sheet|backs)_\d+\.png"),
        Exporter(
            "tgc",
            (*_SIZE, "bleed"),
            repeats_cards=True,
            is_print_order=True,
            file_names=r".+\[(face,\d+|back)]\.png",
        ),
        Exporter(
            "mpc",
            (*_SIZE, "bleed"),
            repeats_cards=True,
            is_print_order=True,
            file_names=r"((front|back)_\d{3,5}_.+|back)\.png",
        ),
        Exporter("retro", takes_deck=False),
    )
}
