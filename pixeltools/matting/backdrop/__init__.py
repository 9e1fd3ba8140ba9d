"""Separating the foreground from a plain backdrop: the one matte behind `fill` and `--to transparent`.

`distances` measures how far each pixel stands out, `fringe` finds the pixels that the backdrop shows through,
and `unmixing` takes them apart. A place is a pixel's flat index.
"""
