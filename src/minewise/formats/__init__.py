"""Boards and positions as files and share codes, one module per format."""
