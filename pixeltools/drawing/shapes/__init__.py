"""Regions: where something is drawn."""
