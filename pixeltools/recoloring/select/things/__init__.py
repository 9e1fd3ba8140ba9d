"""Selecting things in a photo by points and boxes. Every mask here has the proxy's cells.

`photo` asks the model. `material` tells a thing's main material from its other parts. `prompts` decides what one
point or box means, with `extending`, and `corrections` refines that with the further points.
"""
