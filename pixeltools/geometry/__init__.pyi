from .affine import (
    FARTHEST as FARTHEST,
    Affine as Affine,
    Bounds as Bounds,
    Points as Points,
    Transformable as Transformable,
    check_numbers as check_numbers,
    check_sizes as check_sizes,
    direction as direction,
    expand_bounds as expand_bounds,
    intersect_bounds as intersect_bounds,
    is_empty as is_empty,
    longer_side as longer_side,
)
from .curves import NO_CURVES as NO_CURVES, Curves as Curves, Lines as Lines, next_in_loop as next_in_loop
from .path_data import Pen as Pen, parse_path as parse_path
