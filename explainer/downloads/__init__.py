"""The two optional downloads, the data set and the network: fetching them, or importing a copy."""
