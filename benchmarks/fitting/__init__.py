"""Fitting the lookahead's weights. `__main__` is the command."""
