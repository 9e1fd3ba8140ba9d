"""Mattes: how much of each pixel is chosen, and what the rest of it is. Each is a `matte.Matte`.

`photographed` and `things` follow soft edges by colour lines from the proxy. `drawn` finds flat art and fine detail
among the pixels themselves. `backdrop` lifts things off a plain backdrop. `plain` has those that need no edges.
"""
