from . import oklab as oklab
from .parsing import (
    RGBA as RGBA,
    TRANSPARENT as TRANSPARENT,
    ColorLike as ColorLike,
    parse_color as parse_color,
    to_hex as to_hex,
)
