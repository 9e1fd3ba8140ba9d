"""Drawn gradients from the source to another colour, as on an app's icon.

Such a shape has no edge at which to stop. So its source end changes and its other end stays, as the stops of an SVG do.
`stops` finds the colours, and `extent` the cells that they paint.
"""
