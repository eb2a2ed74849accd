"""Finding the easiest proof that a cell is safe, or a mine. It has no words yet."""
