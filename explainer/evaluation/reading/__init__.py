"""The one reader behind upload, paste and `explainer accuracy`. Start at reader.read_table.

bytes -> columns   sources, by way of delimited, workbook and grids, or of literals and arrays
columns -> roles   roles, with the header words in vocabulary
roles -> table     assembly, with labels; the result and its account are in account
"""
