"""The one reader behind upload, paste and `explainer accuracy`. Start at reader.read_table.

bytes -> columns      sources, by way of delimited, headers and grids, or of literals and arrays
columns -> readings   pairing joins two files, roles finds the truth and the predictions,
                      and assembly and labels make the table
readings -> a result  reader tries whatever those left undecided, and gives one table or one question
"""
