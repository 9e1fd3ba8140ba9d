from .grids import dilate as dilate, label_components as label_components
from .pixels import (
    Array as Array,
    Bytes as Bytes,
    Floats as Floats,
    ImageLike as ImageLike,
    Indices as Indices,
    Mask as Mask,
    Pixels as Pixels,
    as_pixels as as_pixels,
    expand_grey as expand_grey,
    flatten_alpha as flatten_alpha,
    has_alpha as has_alpha,
    is_opaque as is_opaque,
    pack_rgba as pack_rgba,
    to_depth as to_depth,
    with_alpha as with_alpha,
)
