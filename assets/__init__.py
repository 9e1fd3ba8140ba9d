"""Files that ship with the package, installed as `pixeltools.assets`."""
