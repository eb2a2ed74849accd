"""The four functions that the minefield walk is made of.

A field is a string with each row's mine column in turn, such as "3 1 5 2 4". The two functions that ask
raise `EOFError` at the end of input.
"""

from minewise.text.minefield import place_mines, place_random_mines, print_minefield, step_on

__all__ = ["place_mines", "place_random_mines", "print_minefield", "step_on"]
