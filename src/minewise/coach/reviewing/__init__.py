"""Going through an ended game: the verdict on each move, and where its time and its clicks went."""
