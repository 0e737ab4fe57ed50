"""Training: where the weights come from."""
