"""AVIF files."""
