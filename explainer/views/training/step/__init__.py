"""One step on one picture, from zero weights: how a mistake becomes a weight."""
