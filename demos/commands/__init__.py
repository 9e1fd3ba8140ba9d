"""The commands of this layer, found through the `pixeltools.commands` entry points."""
