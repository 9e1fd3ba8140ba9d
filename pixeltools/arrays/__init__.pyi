from .grids import dilate as dilate, label as label
from .pixels import (
    Array as Array,
    Bytes as Bytes,
    Floats as Floats,
    ImageLike as ImageLike,
    Indices as Indices,
    Mask as Mask,
    Pixels as Pixels,
    as_pixels as as_pixels,
    flatten as flatten,
    from_samples as from_samples,
    has_alpha as has_alpha,
    is_opaque as is_opaque,
    pack as pack,
    to_depth as to_depth,
    with_alpha as with_alpha,
)
