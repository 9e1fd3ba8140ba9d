"""One package an image format. Its `codec` module is the way in."""
