"""Why a step goes downhill: the loss against one weight, and three rates."""
