"""Perfect play, once few enough layouts are left to list them: on the whole board, or in a pocket of it."""

from collections.abc import Sequence
from itertools import combinations

from minewise.guessing.search import LayoutSet, Plan, Probe, search, wins_from
from minewise.guessing.unknowns import Layer, Unknowns, count_arrangements, free_layer, layers_of
from minewise.rules.grid import indices
from minewise.solver.analysis import Analysis

_MOST_LAYOUTS = 2000
_MOST_CELLS = 100
_STEPS = 100_000
_COUNTING_STEPS = 150_000

_POCKET_LAYOUTS = 300
_POCKET_STEPS = 30_000


def solve_endgame(unknowns: Unknowns, favourites: Sequence[int] = ()) -> Plan | None:
    """The best play for the whole board, or None if that is too much to search.

    The `favourites` are tried first, so a search that is cut short does no worse than the first of them.
    """
    probes = _board_probes(unknowns)
    return None if probes is None else search(probes, _STEPS, favourites)


def is_endgame(analysis: Analysis) -> bool:
    undecided = len(analysis.frontier) + analysis.interior.bit_count()
    return analysis.layouts <= _MOST_LAYOUTS and undecided <= _MOST_CELLS


def count_wins(unknowns: Unknowns, starts: Sequence[int], plan: Plan | None) -> dict[int, int]:
    """The layouts that perfect play wins from each of `starts` in turn, for as long as the steps last.

    It goes on from `plan`, if `solve_endgame` has made one.
    """
    analysis = unknowns.analysis
    if (probes := _board_probes(unknowns, indices(analysis.proved_safe))) is None:
        return {}
    by_cell = {probe.cell: probe for probe in probes}
    cells = [cell for cell in dict.fromkeys(starts) if cell in by_cell]
    layouts = (1 << round(analysis.layouts)) - 1
    wins = wins_from([by_cell[cell] for cell in cells], probes, layouts, _COUNTING_STEPS, plan)
    return dict(zip(cells, wins, strict=False))


def solve_pocket(unknowns: Unknowns) -> Plan | None:
    """The best play in a pocket: a part that touches no other unknown cell, and whose mine count is known.

    It can learn nothing from the rest of the board, nor teach it anything, so it is a game of its own.
    """
    for part in unknowns.parts:
        cells = {cell for clue in part for cell in clue.cells}
        if len(cells) > _MOST_CELLS or not all(cells.issuperset(unknowns.neighbours(cell)) for cell in cells):
            continue
        if (layers := layers_of(part)) is None:
            return None
        totals = _totals(layers)[-1][0]
        if totals.bit_count() == 1 and count_arrangements(layers) <= _POCKET_LAYOUTS:
            plan = search(_probes(unknowns, layers, totals.bit_length() - 1), _POCKET_STEPS)
            return plan if plan and plan.is_best else None
    return None


def _board_probes(unknowns: Unknowns, safe: Sequence[int] = ()) -> list[Probe] | None:
    """Those of the undecided cells, and of some `safe` ones. None if the layouts are too many to list."""
    if not is_endgame(unknowns.analysis):
        return None
    layers: list[Layer] = []
    for part in unknowns.parts:
        if (more := layers_of(part)) is None:
            return None
        layers += more
    if interior := tuple(cell for cell in unknowns.chances if cell not in unknowns.analysis.frontier):
        layers.append(free_layer(interior))
    return _probes(unknowns, layers, unknowns.mines, safe)


def _probes(
    unknowns: Unknowns, layers: Sequence[Layer], mines: int, safe_cells: Sequence[int] = ()
) -> list[Probe]:
    """What revealing each cell does to the layouts."""
    cells = [cell for layer in layers for cell in layer.cells]
    layouts = _list_layouts(layers, mines)
    table = "".join(layouts)  # A row for each layout, so a column read in binary is a set of layouts.
    mined = {cell: int(table[place :: len(cells)], 2) for place, cell in enumerate(cells)}
    everything = (1 << len(layouts)) - 1
    probes = []
    for cell in sorted([*cells, *safe_cells]):
        safe = everything ^ mined.get(cell, 0)
        probes.append(
            Probe(cell, safe, _split_by_count(safe, [mined[near] for near in unknowns.neighbours(cell)]))
        )
    return probes


def _totals(layers: Sequence[Layer]) -> list[dict[int, int]]:
    """From the last layer back: the mine totals that can finish from each state, as a set of bits."""
    totals = [{0: 1}]
    for layer in reversed(layers):
        later, here = totals[-1], dict[int, int]()
        for state, after, held, _ in layer.edges:
            here[state] = here.get(state, 0) | later[after] << held
        totals.append(here)
    return totals


def _list_layouts(layers: Sequence[Layer], mines: int) -> list[str]:
    """Every way to place the mines, as text with a 0 or 1 for each cell."""
    totals = _totals(layers)[:-1]
    begun = {(0, mines): [""]}
    for layer in layers:
        later, longer = totals.pop(), dict[tuple[int, int], list[str]]()
        leaving: dict[int, list[tuple[int, int]]] = {}
        for state, after, held, _ in layer.edges:
            leaving.setdefault(state, []).append((after, held))
        for (state, left), starts in begun.items():
            for after, held in leaving[state]:
                if held <= left and later[after] >> left - held & 1:
                    ends = _spellings(len(layer.cells), held)
                    longer.setdefault((after, left - held), []).extend([s + e for s in starts for e in ends])
        begun = longer
    return begun[0, 0]


def _spellings(cells: int, mines: int) -> list[str]:
    places = range(cells)
    return ["".join(["01"[place in mined] for place in places]) for mined in combinations(places, mines)]


def _split_by_count(layouts: LayoutSet, mined: Sequence[LayoutSet]) -> list[LayoutSet]:
    """Group layouts by how many of the `mined` sets they are in."""
    groups = [layouts]
    for one in mined:
        groups = [same & ~one | fewer & one for same, fewer in zip([*groups, 0], [0, *groups], strict=True)]
    return [group for group in groups if group]
