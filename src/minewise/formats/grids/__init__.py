"""Finding a grid of cells in text as people write it. What the cells mean is for the caller."""
