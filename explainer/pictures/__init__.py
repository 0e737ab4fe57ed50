"""Pictures: opening, preparing and altering them, the data set and the sketches."""
