"""The typed games: classic, letters, wasd and the minefield walk."""
