"""Palette files."""
