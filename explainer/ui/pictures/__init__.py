"""The views of the Pictures page."""
