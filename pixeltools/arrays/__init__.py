"""Pictures as numpy arrays: their types and conversions, and operations on masks and tiles."""
