"""The one reader behind upload, paste and `explainer accuracy`. Start at reader.read_table.

bytes -> columns   sources knows the format, and sessions takes prompts away. Tables go to delimited, frames,
                   boxes, markup or loops, and then to grids. Lists go to literals, vectors or arrays.
                   pairing joins two files, or two sections of one
columns -> roles   layouts and examples make sure that a row is one example. evidence says which columns
                   are the truth and the predictions, and where there is none, roles asks
roles -> a table   assembly, with labels, spellings and score_kinds
"""
