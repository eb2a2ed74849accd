"""A page of a hint or of a verdict, as a panel."""

from collections.abc import Iterable

from rich.text import Text

from minewise.coach.highlights import Phrase, lettered, plain
from minewise.coach.telling.sentences import in_a_list, join
from minewise.coach.walkthrough import Walkthrough
from minewise.screen.keys import Offer
from minewise.screen.looks.look import Look
from minewise.screen.looks.tiles import colour_of
from minewise.screen.shell import SEE_PATTERN, View
from minewise.screen.widgets.panels import GAP, Panel, Row

_MOST_DOTS = 8


def inked(look: Look, words: Iterable[Phrase]) -> Text:
    """Words have the colour of the cells that they name. Where colour may not tell, groups get letters."""
    words = words if look.can_mix and look.theme != "colour-blind" else lettered(words)
    return Text.assemble(
        *((text, look.style(colour_of(look, lit), bold=True)) if lit else text for text, lit in words)
    )


def _way_to_pattern(view: View) -> Row:
    return Row(view.offer((SEE_PATTERN, "See the pattern")), is_spare=True)


def page_panel(view: View, walkthrough: Walkthrough, title: str, *offers: Offer, is_beside: bool) -> Panel:
    """The `title` and the `offers` are for a page before the proof."""
    look, step = view.look, walkthrough.step
    words = inked(look, walkthrough.page.words)
    if step is None or walkthrough.explanation is None:
        links = [GAP, Row(view.offer(*offers), is_spare=True)] if offers else []
        leads_to_proof = any(action == "turn(1)" for action, _ in offers)
        is_named = walkthrough.pattern and not leads_to_proof
        way = [*([] if offers else [GAP]), _way_to_pattern(view)] if is_named else []
        return Panel(title, [Row(words), *links, *way])
    title = f"Why {walkthrough.claim.replace('The ', 'the ')}"
    supposed = in_a_list([[phrase] for phrase in walkthrough.suppositions])
    count = f"step {step + 1} of {walkthrough.steps}"
    if not is_beside:
        return Panel(
            f"{title} · {count}" + (f" · supposing {plain(supposed)}" if supposed else ""), [Row(words)]
        )
    margin, rows = len(str(walkthrough.steps)), list[Row]()
    for number, told in enumerate(walkthrough.explanation.told[:step], 1):
        lead = Text(f"{number:{margin}} ", look.faint)
        rows += [Row(Text(plain(told.words), look.faint), lead, is_spare=True), GAP]
    rows += [Row(words, Text(f"{step + 1:{margin}} ", look.accent)), GAP]
    if supposed:
        rows.append(Row(inked(look, join("Supposing ", supposed, "."))))
    dots = " ".join("●" if at == step else "○" for at in range(walkthrough.steps))
    place = Text(dots if walkthrough.steps <= _MOST_DOTS else count, look.accent)
    pattern = Text.assemble(("Pattern  ", look.faint), (walkthrough.explanation.proof.label, look.strong))
    return Panel(title, [*rows, Row(pattern, tail=place), _way_to_pattern(view)])
