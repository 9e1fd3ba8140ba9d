"""Changing one colour into another.

`inks` scores pixels against the source colour, `survey` decides whole areas on a coarse grid,
`selection` decides pixels, `repaint` and `edges` find their new colours, and `engine` runs those in strips.
"""
