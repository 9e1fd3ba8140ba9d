"""Recolouring one file: its frames, its palette, or the colours of an SVG."""
