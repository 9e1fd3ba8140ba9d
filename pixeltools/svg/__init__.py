"""SVG files as text in which colours have places, so that they can change while every other byte stays."""
