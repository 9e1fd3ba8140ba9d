"""A class list, with groups, a names-and-faces deck and standings made from it."""

from typing import TYPE_CHECKING

from pixeltools.lazy import lazy_names

__all__ = ["Roster", "Student", "make_deck", "make_groups", "standings"]

if TYPE_CHECKING:
    from .faces import make_deck
    from .grouping import make_groups
    from .ranking import standings
    from .students import Roster, Student
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "faces": "make_deck",
            "grouping": "make_groups",
            "ranking": "standings",
            "students": "Roster Student",
        },
    )


def __dir__() -> list[str]:
    return __all__
