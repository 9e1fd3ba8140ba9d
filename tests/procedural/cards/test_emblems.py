"""The art that stands in for a missing picture."""

import pytest

from procedural.cards.artwork.emblems import _initials


@pytest.mark.parametrize(
    ("name", "initials"),
    [
        ("Ada", "A"),
        ("ada king lovelace", "AL"),
        ("Zoë (Year 2) & Émile", "ZÉ"),
        ("Sam (Jones)", "SJ"),
        ("Room 2041", "R041"),
        ("?", "?"),
    ],
)
def test_a_monogram_has_the_initials_of_the_first_word_and_the_last(name, initials):
    assert _initials(name) == initials
