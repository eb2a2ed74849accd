"""What is kept between runs: the store of games, the settings, and the statistics drawn from them."""
