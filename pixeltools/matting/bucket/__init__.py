"""The paint bucket."""
