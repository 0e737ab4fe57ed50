"""One-hot rows, accuracy and its relatives; reading and writing tables of predictions."""
