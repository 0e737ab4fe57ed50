"""The one reader behind upload, paste and `explainer accuracy`. Start at reader.read_table.

bytes -> columns      sources, by way of delimited, headers and grids, or of literals and arrays
columns -> readings   pairing joins two files, roles and scores find the truth and the predictions,
                      lookalikes doubts them, and assembly makes the table, with labels and score_kinds
readings -> a result  reader tries whatever those left undecided, and gives one table or one question
"""
