"""Pictures that no line can part, and the hidden units that make new numbers of them."""
