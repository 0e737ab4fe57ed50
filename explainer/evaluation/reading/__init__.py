"""The one reader behind upload, paste and `explainer accuracy`. Start at reader.read_table.

1. Bytes become columns. sources knows the file's format, and texts knows the kind of text:
       tables   delimited, frames, boxes, markup or loops cut the cells, and grids finds the header
       lists    literals, vectors and arrays
   pairing then joins two files, or two sections of one.
2. layouts turns a confusion matrix, a mask or a table on its side into a row for each example.
3. Columns get their roles. evidence says which are the truth and the predictions, or else roles asks.
   examples makes sure that they hold classes, and not totals or amounts.
4. assembly makes the table, with labels, spellings and score_kinds.
5. whole_test asks if the rows seem to be part of a test, or several.

A step that cannot tell raises Undecided. The answer is a field of Choices, and the steps run again with it.
"""
