"""Which guess is likeliest to win. Like the solver, it takes positions only."""
