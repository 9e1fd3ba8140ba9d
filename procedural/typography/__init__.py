"""The text engine: from marks, through fonts, direction and shaping, to lines and paragraphs."""
