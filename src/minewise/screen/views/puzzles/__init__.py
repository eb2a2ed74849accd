"""The Puzzles tab, and the rounds that it opens."""
