"""Cards from a layout file.

`reading` checks the file. `resolving` fills its slots in from one of the `rows`, which gives a `CardFace`: plain
values, with nothing left to go wrong. `drawing` makes a picture of that, and `building` a deck's cards.
"""
