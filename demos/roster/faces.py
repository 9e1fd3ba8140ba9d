"""The names-and-faces deck."""

import os
from collections import Counter

from pixeltools import PixeltoolsError
from pixeltools.color import ColorLike
from pixeltools.errors import file_errors
from procedural import Deck
from procedural.cards.card_sheets import find_file
from procedural.cards.custom.building import build_custom_cards
from procedural.cards.custom.entries import CardContent, CardEntry, CardSource
from procedural.cards.looks import ThemeLike, design_and_back, theme_files, with_font
from procedural.typography.families import FontNames

from .students import Roster, files_of, numbered_names


@file_errors()
def make_deck(
    roster: Roster,
    theme: ThemeLike = "classic",
    seed: int = 0,
    *,
    section: str | None = None,
    font: FontNames | None = None,
    size: str = "poker",
    back: str | os.PathLike[str] | None = None,
    back_text: str | None = None,
    back_color: ColorLike | None = None,
    two_sided: bool = False,
) -> Deck:
    """Make a deck in which each student's photo, or a monogram, matches their name.

    Args:
        roster: The class.
        theme: A theme's name, a theme file, or a `Theme`.
        seed: The same seed gives the same art.
        section: Take only this section's students.
        font: A font file for the names, or a list, which is asked in turn.
        size: "poker", "bridge", "tarot", "mini", "square", or measures such as "63x88mm".
        back: A back style's name, or a picture file.
        back_text: A monogram or name for the back's medallion.
        back_color: The back's colour. A picture is recoloured.
        two_sided: One card a student, with the name behind the photo.

    Returns:
        A `Deck` with two cards a student. Its `warnings` name the photos that could not be used.

    Example::

        deck = make_deck(Roster.load("class.csv"), back_text="5B")
    """
    design, back_card = design_and_back(with_font(theme, font, seed), seed, size, back, back_text, back_color)
    students, source = roster.in_section(section), CardSource()
    shorts, fulls = Counter(one.short_name for one in students), numbered_names(students)
    photos = Counter(one.photo for one in students)
    for student in students:
        # Two cards with one name could not be told apart.
        label = student.short_name if shorts[student.short_name] == 1 else fulls[student]
        face = CardContent(monogram=label)
        try:
            if student.photo and photos[student.photo] > 1:
                raise PixeltoolsError(f"{student.photo!r} is given for several students.")
            if student.id in roster.details.portraits:
                face = CardContent(image=roster.details.portraits[student.id])
            elif student.photo:
                face = CardContent(image=find_file(roster.path.parent, student.photo))
        except PixeltoolsError as error:
            source.warnings.append(f"{student.name} gets a monogram: {error}")
        source.entries.append(CardEntry(face, CardContent(label)))
    deck = Deck(build_custom_cards(source, roster.path, design, None, False, two_sided), back_card)
    deck.warnings[:0] = source.warnings
    deck.sources |= files_of(roster) | theme_files(theme, design.theme)
    return deck
