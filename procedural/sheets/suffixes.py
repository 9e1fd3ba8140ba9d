"""How the names of sheets end. Reading goes by a file's content; these are for telling files apart unopened."""

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)
SHEET_SUFFIXES = (*TABLE_SUFFIXES, ".txt")
