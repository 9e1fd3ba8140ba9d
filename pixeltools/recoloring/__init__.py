"""Changing one colour into another.

`plan` runs the deciding stages on a small `proxy`: `evidence`, `resolve` and `regions`.
`engine` then runs `matte` and `repaint` over the picture itself, strip by strip.
"""
