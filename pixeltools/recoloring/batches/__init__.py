"""Recolouring many files."""
