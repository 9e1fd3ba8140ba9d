"""A selection that is made step by step, as in an editor: clicks, boxes, colours and brush strokes."""
