"""What the front ends share: wording, labels, tables, and what a terminal can show."""
