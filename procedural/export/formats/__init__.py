"""One module an export format, NAME.py, with a function `export_NAME(deck, path, ...)`.

`pixeltools deck --format` finds them here, and passes each the flags that it has keywords for.
"""
