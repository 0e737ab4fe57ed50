"""Classes that a visitor names and fills with pictures, and the softmax classifier trained on them."""
