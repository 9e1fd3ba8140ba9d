"""Paints: the colour at each point of a region."""
