"""The new colour of each chosen pixel.

A paint gives a change: what to add to the three premultiplied channels (0 to 255) and, in a fourth row if it
removes, to alpha (0 to 1). Changes scale and add, which is how masks, edges and several sources combine.
"""
