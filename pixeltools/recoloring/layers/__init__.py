"""Pairing each selection's matte with its paint, and running those layers over the picture."""
