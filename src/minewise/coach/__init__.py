"""Hints and reviews as data, and their wording, given a function that names a cell."""
