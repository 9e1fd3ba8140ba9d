"""AceSetting: the seed, suit and colours that an ace's ornaments are drawn from."""

from typing import NamedTuple

from procedural.art.choices import Option, pick_by_seed

PIP_RADIUS = 205
"""The radius that a surround leaves to the pip."""


class AceSetting(NamedTuple):
    seed: int
    suit: str
    gold: str
    accent: str
    """The suit's colour, for small things only: a large one would count as a pip."""
    tint: str
    """For a plate behind the pip."""
    paper: str

    @property
    def is_spades(self) -> bool:
        return self.suit == "spades"

    def pick(self, purpose: str, *options: Option) -> Option:
        """Pick an option by seed: the same for a deck's four aces, and never the same for neighbouring seeds."""
        return pick_by_seed(self.seed, f"aces' {purpose}", options)
