"""Small pieces of any message: a user's text made safe to echo, a count, a percentage."""


def printable(text: str) -> str:
    """Spell out control characters, so that text from outside cannot steer the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(text: str, limit: int = 40) -> str:
    """A user's text, made fit to be echoed in a message."""
    return f"'{printable(text[:limit])}{'...' if len(text) > limit else ''}'"


def counted(count: int, noun: str, plural: str = "") -> str:
    """'1 mine', '2 mines'."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def percent(chance: float) -> str:
    """Rounded, but never to a certainty that it is not."""
    rounded = round(100 * chance)
    if 0 < chance < 1 and rounded in (0, 100):
        return "under 1%" if rounded == 0 else "over 99%"
    return f"{rounded}%"
