"""Turning a proof into steps: a sentence each, and what the board shows meanwhile."""
