"""Deduction, exact chances and the best guess. Everything here takes a position, so it cannot cheat."""
