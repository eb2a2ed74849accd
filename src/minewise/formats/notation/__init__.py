"""The general text reader: finding a grid of cells in any text, and what its symbols can mean."""
