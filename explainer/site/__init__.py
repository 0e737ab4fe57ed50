"""The static host: the same views on Pyodide in a web worker, and what builds it."""
