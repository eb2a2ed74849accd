"""The large glyphs, five dots high. A dot is half a character: `#` is ink, and `|` is a flag's pole."""

_SHEETS = {
    "12345678": """
        .#. ### ### #.# ### ### ### ###
        ##. ..# ..# #.# #.. #.. ..# #.#
        .#. ### .## ### ### ### ..# ###
        .#. #.. ..# ..# ..# #.# ..# #.#
        ### ### ### ..# ### ### ..# ###""",
    "⚑✹✓✗?·": """
        |##.. #.#.# ....# #...# ##. .
        |#### .###. ...## .#.#. ..# .
        |##.. ##### #.##. ..#.. .#. #
        |.... .###. ###.. .#.#. ... .
        |.... #.#.# .#... #...# .#. .""",
}

SPRITES = {
    glyph: sheet.split()[at :: len(glyphs)]
    for glyphs, sheet in _SHEETS.items()
    for at, glyph in enumerate(glyphs)
}
