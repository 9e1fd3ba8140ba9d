"""Spreadsheets and lists as people save them. `tables.read_table` is the way in.

A file becomes a `Sheet` of numbered lines (`text_files` or `workbooks`). Then `headings` and
`columns` say which cell is which field. Whatever was assumed on the way is a warning that names its flag.
"""
