"""What the front ends share: a game in play, tied to its clock, its store and its hints, and its wording."""
