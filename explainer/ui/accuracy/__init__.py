"""The views of the Accuracy page."""
