"""One picture under the horse-or-human model: which picture, what was done to it, and its sum."""
