"""One module a back style, with three functions of an easel and a field. All they draw is the same after a half turn.

`draw` covers the field with a pattern.
`medallion` draws a rim around a plain middle of `INNER_RADIUS`, about 175 to either side and at most 220 high.
`emblem` fills that middle, where there is no text.
"""
