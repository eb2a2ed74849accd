"""Self-play: the solver against dealt boards."""
