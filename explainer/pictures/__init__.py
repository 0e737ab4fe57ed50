"""Pictures: opening, preparing and altering them, the labelled sets and the sketches."""
