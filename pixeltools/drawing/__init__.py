"""Drawing: a Picture is a list of regions, each filled with a paint.

Inside this package a point is a complex number, x + yj, which keeps the geometry short.
"""
