"""How things are drawn: the themes, and what they become on the terminal at hand."""
