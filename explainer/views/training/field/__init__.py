"""The plane of width and height, with pictures on it. Three views draw on it."""
