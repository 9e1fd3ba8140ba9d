"""Points, affine transforms and Bézier curves."""
