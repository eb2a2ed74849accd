"""The manual's examples are true."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import minewise
from minewise.coach.hints import next_hint
from minewise.presentation.labels import cell_name
from tests.helpers.boards import position

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
TYPED = re.compile(r"^(Enter cell coordinates:|>|Step on \(row column\):) (.+)$", re.MULTILINE)


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


@pytest.mark.parametrize(("name", "needs"), [("python.md", "minewise"), ("solvers.md", "gymnasium")])
def test_the_python_examples_run(name, needs):
    pytest.importorskip(needs)
    examples = "".join(re.findall(r"```pycon\n(.*?)```", page(name), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted > 5) == (0, True)


def test_every_public_name_is_documented():
    assert [name for name in minewise.__all__ if f"`{name}" not in page("python.md")] == []


def test_each_technique_is_quoted_as_the_game_tells_it():
    examples = re.findall(
        r"```board\n.*\n((?:\d.*\n)+)Mines: (\d+)\n```\n\n((?:> .*\n)+)", page("techniques.md")
    )
    techniques = set()
    for board, mines, quotation in examples:
        rows = ["".join(line.split()[1:]).replace("#", "H").replace(".", "0") for line in board.splitlines()]
        found = next_hint(minewise.analyse(position(" ".join(rows), mines)), None, cell_name).hint
        assert found.text.split() == re.sub(r"> (\d+\. )?", "", quotation).split()
        techniques.add(found.technique)
    assert (len(examples), len(techniques)) == (page("techniques.md").count("```board"), 5)


@pytest.mark.parametrize(
    ("name", "game"),
    [*(("playing.md", game) for game in ("classic", "text", "minefield")), ("by-ear.md", "text")],
)
def test_the_runs_of_the_typed_games_are_real(run, name, game):
    def words(text):
        return re.sub(r"\d+\.\d s", "TIME", text).split()

    command, shown = re.search(
        rf"```console\n\$ minewise ({game}.*?)\n(.*?)```", page(name), re.DOTALL
    ).groups()
    typed = "".join(f"{line}\n" for _, line in TYPED.findall(shown))
    out, (_, is_cut, shown) = run(*shlex.split(command), typed=typed).out, shown.rpartition("...\n")
    expected = words(TYPED.sub(r"\1", shown))
    assert words(out)[-len(expected) if is_cut else 0 :] == expected


def test_the_pasted_position_is_a_real_run(run):
    command, typed, shown = re.search(
        r"\$ minewise (.*?)\n(.*?)\^D\n(.*?)```", page("analysing.md"), re.DOTALL
    ).groups()
    assert run(*command.split(), typed=typed).out.split() == shown.split()


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\(([^)#:]+)(?:#([^)]+))?\)", path.read_text("utf-8")):
        text = (path.parent / target).read_text("utf-8", errors="replace")  # It may be a picture.
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings
        ]
