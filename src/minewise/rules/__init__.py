"""The rules of the game: boards, layouts, positions, moves, and the minefield walk."""
