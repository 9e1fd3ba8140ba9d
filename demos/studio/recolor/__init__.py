"""The recolour page."""
