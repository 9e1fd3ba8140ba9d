"""One module a back style, with three functions of an easel and a field. All they draw is the same after a half turn.

`draw` covers the field with a pattern.
`medallion` draws a setting around a plain heart of radius `HEART`, about 175 to either side and at most 220 high.
`emblem` fills that heart, where there is no text.
"""
