"""The screens: the game, its review, the dialog and the pages."""
