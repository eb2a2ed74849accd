"""A proof in words that a beginner can follow on the board."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from minewise.coach.patterns import pattern_of
from minewise.coach.phrases import Namer, listed, mines, sentence, spelt
from minewise.coach.proofs import Proof
from minewise.coach.steps import AllCases, Bound, Group, MineTotal, OneNumber, Step, Supposition, TwoNumbers
from minewise.solver.frontier import Clue

_PATTERNS = {
    "1-1": "This is the 1-1 pattern.",
    "1-2": "This is the 1-2 pattern.",
    "1-2-1": "This is the 1-2-1 pattern, whose mines lie beside the 1s.",
    "1-2-2-1": "This is the 1-2-2-1 pattern, whose mines lie beside the 2s.",
}
_MOST_GROUPS_NAMED = 4


def narrate(proof: Proof, name: Namer) -> str:
    narrator = _Narrator(proof, name)
    return " ".join(words for step in proof.shown_steps for words in narrator.tell(step))


class _Narrator:
    def __init__(self, proof: Proof, name: Namer) -> None:
        self._position = proof.position
        self._name = name

    def tell(self, step: Step, depth: int = 0) -> Iterator[str]:
        """The step's sentences. `depth` is how many suppositions it is inside."""
        match step:
            case OneNumber():
                yield sentence(self._one_number(step))
            case TwoNumbers():
                yield from map(sentence, self._two_numbers(step))
                if not depth and (pattern := pattern_of(self._position, step)):
                    yield _PATTERNS[pattern]
            case Supposition():
                yield from self._supposition(step, depth)
            case MineTotal():
                yield from map(sentence, self._mine_total(step))
            case AllCases():
                yield f"Take {listed([self._number(clue) for clue in sorted(step.clues)])} together."
                yield f"In every way to place their mines, {self._verdict(step)}."
                yield "There are too many cases to walk through here."

    def _one_number(self, step: OneNumber) -> str:
        number, wanted = self._number(step.clue), step.clue.mines
        if step.are_mines:
            room = len(step.clue.cells) - len(step.needs)
            if not step.cells:
                return f"but with {self._cells(step.needs)} safe, {number} has no room for {_its(wanted)}"
            cells = f"{spelt(room)} {'other' if step.needs else 'covered'} cell{'s' * (room > 1)}"
            given = f"with {self._cells(step.needs)} safe, " if step.needs else ""
            every = f"{'both' if room == 2 else 'all'} are mines, including {self._cells(step.cells)}"
            verdict = self._verdict(step) if len(step.cells) == room else every
            return f"{given}{number} touches only {cells}, so {verdict}"
        if not step.cells:
            return f"but then {number} touches {mines(len(step.needs))}, at {self._cells(step.needs)}"
        if not wanted:
            return f"{number} touches no mine, so {self._verdict(step)}"
        return f"{number} has {_its(wanted)} at {self._cells(step.needs)}, so {self._verdict(step)}"

    def _two_numbers(self, step: TwoNumbers) -> Iterator[str]:
        needy, limited = self._number(step.needy), self._number(step.limited)
        ruled_out = [cell for cell in step.needs if cell not in step.found]
        given = f"with {self._cells(ruled_out)} safe, " if ruled_out else ""
        found = f"the mine{'s' * (len(step.found) > 1)} at {self._cells(step.found)}" if step.found else ""
        needed, allowed = step.needy.mines - len(step.spare), step.limited.mines - len(step.found)

        if step.are_mines:
            reason = f"touches {found}, so it " if found else ""
            yield f"{limited} {reason}allows at most {mines(allowed)} {self._within(step.shared, allowed)}"
            yield (
                f"{given}that leaves {needy} {spelt(len(step.spare))} short, and its only other "
                f"{'cell is' if len(step.spare) == 1 else 'cells are'} {self._cells(step.spare)}, "
                f"so {self._verdict(step)}"
            )
            return
        within = self._within(step.shared, needed)
        if step.spare:
            spare = f"{'a mine' if len(step.spare) == 1 else 'mines'} at {self._cells(step.spare)}"
            lead = f"{given}and even with" if given else "even with"
            yield f"{lead} {spare}, {needy} needs {spelt(needed)} more {within}"
        else:
            yield f"{given}{needy} has {_its(needed)} {within}"
        those = {1: "it", 2: "both"}.get(len(step.shared), "them all") + (f", and {found}" if found else "")
        if not step.cells:
            yield f"but {limited} touches {those}, which is too many"
            return
        others = len(step.limited.cells) - len(step.shared) - len(step.found)
        if len(step.cells) < others:
            yield f"{limited} touches {those}, so {self._verdict(step)}"
        else:
            plural = "s" * (others > 1)
            safe = f"{self._cells(step.cells)}, {'are' if plural else 'is'} safe"
            yield f"{limited} touches {those}, so its other neighbour{plural}, {safe}"

    def _supposition(self, step: Supposition, depth: int) -> Iterator[str]:
        cell, opposite = self._cells(step.cells), "safe" if step.are_mines else "a mine"
        yield f"Suppose {'also that ' if depth else ''}{cell} is {opposite}."
        for inner in step.steps:
            yield from self.tell(inner, depth + 1)
        if depth:
            yield f"So, dropping only that last supposition, {self._verdict(step)}."
        else:
            yield f"That is impossible, so {self._verdict(step)}."

    def _mine_total(self, step: MineTotal) -> Iterator[str]:
        total, cell = self._position.mines, self._cells(step.cells)
        left = total - step.certain
        if not left:
            yield "the only mine is certain" if total == 1 else f"all {total} mines are certain"
            yield f"every other cell is safe, so {self._verdict(step)}"
            return
        if step.certain:
            yield f"take out the {mines(step.certain)} plain to see: that leaves {spelt(left)}"
        else:
            yield f"the board has {mines(total)}"
        if step.bound is None:
            yield self._exact_groups(step.groups)
            yield f"that leaves no mine for any other cell, so {self._verdict(step)}"
            return
        yield f"suppose {cell} is {'safe' if step.are_mines else 'a mine'}"
        if step.bound is Bound.NEVER:
            yield f"then the undecided cells can hold fewer or more, but never exactly {spelt(left)}"
        else:
            held = sum(group.mines for group in step.groups)
            shares = [self._bounded_group(group) for group in step.groups]
            detail = f": {listed(shares)}" if 0 < len(shares) <= _MOST_GROUPS_NAMED else ""
            if len(shares) == 1:
                detail = f", {'' if held == 1 else 'all '}{self._place(step.groups[0])}"
            yield f"then the undecided cells hold {step.bound} {mines(held)}{detail}"
            yield f"that is too {'many' if step.bound is Bound.AT_LEAST else 'few'}"
        yield f"so {self._verdict(step)}"

    def _exact_groups(self, groups: Sequence[Group]) -> str:
        if len(groups) > _MOST_GROUPS_NAMED:
            shares = listed([f"{spelt(group.mines)} beside {self._number(*group.clues)}" for group in groups])
            return f"these {spelt(len(groups))} groups share no cell, and hold them all: {shares}"
        shares = "; ".join(map(self._exact_group, groups))
        return shares if len(groups) == 1 else f"{spelt(len(groups))} separate groups hold them all: {shares}"

    def _exact_group(self, group: Group) -> str:
        where = self._within(group.cells, group.mines)
        return f"{self._number(*group.clues)} needs {spelt(group.mines)} {where}"

    def _bounded_group(self, group: Group) -> str:
        return f"{spelt(group.mines) if group.mines else 'none'} {self._place(group)}"

    def _place(self, group: Group) -> str:
        if not group.clues:
            return f"at {self._cells(group.cells)}" if len(group.cells) < 4 else "away from the numbers"
        return f"in the group of {spelt(len(group.cells))} cells by {self._number(min(group.clues))}"

    def _within(self, cells: Sequence[int], count: int) -> str:
        if len(cells) == count:
            return f"at {self._cells(cells)}"
        return f"in {self._cells(cells, 'or')}" if count == 1 else f"among {self._cells(cells)}"

    def _verdict(self, step: Step) -> str:
        if len(step.cells) == 1:
            return f"{self._cells(step.cells)} is {'a mine' if step.are_mines else 'safe'}"
        return f"{self._cells(step.cells)} are {'mines' if step.are_mines else 'safe'}"

    def _number(self, clue: Clue) -> str:
        return f"the {clue.mines} at {self._cells([clue.at])}"

    def _cells(self, cells: Sequence[int], joint: str = "and") -> str:
        return listed([self._name(self._position.grid.cell(cell)) for cell in cells], joint)


def _its(count: int) -> str:
    return "its mine" if count == 1 else f"its {mines(count)}"
