"""Minesweeper that never makes you guess, and can explain every move."""

__version__ = "1.0.0"
