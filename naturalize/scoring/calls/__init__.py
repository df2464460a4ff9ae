"""Models of call sequences: a trigram, a recurrent network, and the protocols drawn from counts."""
