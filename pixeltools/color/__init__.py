"""Colours: their names, spaces and likeness."""
