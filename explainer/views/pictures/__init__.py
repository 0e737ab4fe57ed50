"""Pictures: a picture shrinks to numbers, and the numbers add up to one logit."""
