"""Carrying verdicts to full size: how much of each pixel is chosen, and what the rest of it is.

`photographed` follows soft edges by colour lines from the proxy. `drawn` finds flat art and fine detail among
the pixels themselves. `plain` has the mattes that need no edges.
"""
