"""A game in play, tied to its clock, its store and its coach."""
