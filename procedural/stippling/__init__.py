"""Paintings made of dots."""
