"""The kings, queens, jacks and jokers.

All parts share one set of coordinates: the origin is between the eyes, the chin is at y = 88,
the shoulders at about 140, and a headdress may rise to −210. Symmetric parts are given by their right half.
"""
