"""HEIC files."""
