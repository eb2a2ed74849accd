"""What is true of a position: deduction and exact chances. It is given no layout, so it cannot cheat."""
