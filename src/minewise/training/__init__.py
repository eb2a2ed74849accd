"""Getting good: the course, and drills. Neither is a game of the history."""
