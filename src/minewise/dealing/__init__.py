"""Choosing a layout once the first cell is known."""
