"""The one reader behind upload, paste and `explainer accuracy`. Start at reader.read_table.

bytes -> columns     sources knows the format. Then come delimited, frames, loops and grids for tables,
                     or literals, vectors and arrays for lists. pairing joins two files
columns -> roles     layouts and examples make sure that a row is one example. evidence says which columns
                     are the truth and the predictions, and where there is none, roles asks
roles -> a table     assembly, with labels, spellings and score_kinds
"""
