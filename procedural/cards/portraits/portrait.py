"""Portrait: a photo and a name for one card."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass

LONGEST_NAME = 20  # characters


@dataclass(frozen=True)
class Portrait:
    """Someone to put on a court or a joker of `Deck.standard`.

    Args:
        path: A picture file. Without one, the drawn face stays.
        name: Up to 20 characters, for a ribbon.
        crop: The part that fills the oval, as `(x, y, width, height)` in pixels of the upright picture.
            By default it is framed on the face.

    Example:
        Deck.standard(courts={"queen of hearts": Portrait("mum.jpg", name="Mum")})
    """

    path: str | os.PathLike[str] | None = None
    _: KW_ONLY
    name: str = ""
    crop: Sequence[float] | None = None


Courts = Mapping[str, str | os.PathLike[str] | Portrait] | str | os.PathLike[str]
"""Who is on which card, or a folder of photos."""
