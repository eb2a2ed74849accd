"""Uniformly random sets of cells."""

from random import Random

from minewise.rules.grid import DIGIT, CellSet, indices, only, set_of


def below(limit: int, rng: Random) -> int:
    """A random number under `limit`. Of `Random`'s methods, `random` is the one that Python keeps stable."""
    return int(rng.random() * limit)


def pick(cells: CellSet, count: int, rng: Random) -> CellSet:
    """A few of the cells, each choice as likely as any other."""
    pool = indices(cells)
    for place in range(count):
        other = place + below(len(pool) - place, rng)
        pool[place], pool[other] = pool[other], pool[place]
    return set_of(pool[:count])


def scatter(cells: CellSet, count: int, rng: Random) -> CellSet:
    """`pick`, made quick for many cells out of most of a board.

    It tosses a biased coin for every cell at once, and then adds the few that are missing. No step favours
    one cell over another, so every choice of `count` cells is equally likely.
    """
    available, bits = cells.bit_count(), cells.bit_length()
    if 2 * count > available:
        return cells ^ scatter(cells, available - count, rng)
    bias = 64 * count // available if count else 0
    while True:
        # Each toss halves the chance so far, and adds a half if the bias has that binary digit.
        chosen = 0
        for place in range(bias.bit_length() and 6):
            toss = rng.getrandbits(bits)
            chosen = chosen | toss if bias >> place & 1 else chosen & toss
        chosen &= cells
        missing = count - chosen.bit_count()
        if missing >= 0:
            break
    free = cells ^ chosen
    while missing:
        if (cell := only(below(bits // DIGIT + 1, rng))) & free:
            free ^= cell
            missing -= 1
    return cells ^ free
