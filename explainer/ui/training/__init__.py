"""The views of the Training page. The lesson shows the same ones."""
