import re
from itertools import product

import pytest

from minewise import MinewiseError, analyse, hint
from minewise.coach.highlights import Phrase
from minewise.coach.proving.patterns import Pattern
from minewise.coach.proving.proofs import easiest_proof
from minewise.coach.walkthrough import Page
from minewise.presentation.labels import cell_name
from minewise.rules.moves import Action
from minewise.settings import Settings
from minewise.store.files import home
from minewise.training.boards import game_from
from minewise.training.course import Course, Sitting, cell_named, lessons, read_lesson
from minewise.training.exercise import Exercise, Goal, Label
from minewise.words import percent
from tests.helpers.boards import code
from tests.helpers.grader import techniques_needed
from tests.helpers.pilot import playing, synchronous

LESSONS = lessons()
ORDER = ["one-number", "two-numbers", "several-numbers", "mine-count", "guess"]


def solution(board):
    """The lines that solve a board, from what can be seen of it."""
    game, lines = game_from(board.drawing), []
    if board.goal in (Goal.SAFE, Goal.GUESS):
        return [cell_name(hint(game.position).cell)]
    while board.goal is not Goal.WATCH and not game.is_over:
        for mine in analyse(game.position).mines if board.goal is not Goal.CLEAR else ():
            if not game.position.is_flagged(mine):
                game.flag(mine)
                lines.append(f"{cell_name(mine)}f")
        if board.goal is Goal.FLAG:
            break
        if board.goal is Goal.CHORD:
            cell = next(cell for cell in game.grid.cells(game.opened) if game.chord(cell))
        else:
            game.reveal(cell := hint(game.position).cell)
        lines.append(cell_name(cell))
    return lines


def answers(lesson):
    return "".join(f"{line}\n" for board in lesson.boards for line in solution(board))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_a_lesson_needs_the_technique_that_it_teaches_and_none_that_comes_later(lesson):
    taught = max(
        ORDER.index(each.technique) for each in LESSONS[: lesson.number] if each.technique != "guess"
    )
    for board in (board for board in lesson.boards if board.goal is not Goal.WATCH):
        found = hint(game_from(board.drawing).position)
        assert found.technique == lesson.technique or lesson is LESSONS[-1]
        assert found.pattern in (*lesson.patterns, None) or lesson is LESSONS[-1]
        if board.goal in (Goal.CLEAR, Goal.CHORD):
            needed = {name for name, _ in techniques_needed(game_from(board.drawing))}
            assert (lesson.technique in needed, max(map(ORDER.index, needed)) <= taught) == (True, True)


def claims_of(page):
    """Each as some cells, and the least and the most mines in them."""
    return [
        *(([cell], 1, 1) for cell in page.mines),
        *(([cell], 0, 0) for cell in page.safe),
        *((group.cells, group.least, group.most) for group in page.groups),
    ]


def ways(position, premises, wanted):
    """By brute force, every way to put mines on the cells in question that fits the premises."""
    covered = position.grid.cells(position.covered)
    cells = sorted({cell for cells, *_ in premises + wanted for cell in cells if cell in covered})
    return [
        mines
        for bits in product((0, 1), repeat=len(cells))
        for mines in [{cell for cell, bit in zip(cells, bits, strict=True) if bit}]
        if all(least <= len(mines.intersection(cells)) <= most for cells, least, most in premises)
    ]


def check_page(page, known):
    """A page's claims follow from the numbers that it lights, the flags, and what earlier pages showed."""
    position, grid = page.game.position, page.game.grid
    flags = grid.cells(position.flags)
    assert set(flags) <= set(analyse(position).mines)

    def read(numbers):
        return [(grid.neighbours(cell), *[position.number(cell)] * 2) for cell in numbers]

    premises = [
        *known,
        *read([*page.lit, *page.reduced]),
        *(([cell], 1, 1) for cell in flags + page.supposed),
    ]
    claims = claims_of(page)
    if page.by_total and len(grid.cells(position.covered)) > 12:  # Too many to try, so it is a plain sum.
        assert sorted(cell for cells, *_ in claims for cell in cells) == grid.cells(position.covered)
        assert sum(least for _, least, _ in claims) == position.mines
        claims = claims[:-1]
    elif page.by_total:
        premises.append((grid.cells(position.covered), position.mines, position.mines))
    assert ways(position, premises, claims) == ways(position, premises + claims, []) != []
    assert not page.broken or ways(position, premises + read(page.broken), []) == []
    for cell, left in page.reduced.items():
        assert position.number(cell) - len(set(flags) & {*grid.neighbours(cell)}) == left
    return [] if page.supposed else claims


def check_words(page):
    position, sketch, odds = page.game.position, page.sketch, page.scene.odds
    assert {*map(cell_named, re.findall(r"\b[A-Z]\d\b", page.say))} <= {*sketch, *odds}
    for number, name in re.findall(r"he (\d) at (\w\d)", page.say):
        assert position.number(cell_named(name)) == int(number)
    names = r"((?:[A-Z]\d(?:, | and )?)+) (?:is|are|would be)(?: both)?"
    for words, cells in (("safe", page.safe), ("(?:a mine|mines)", page.mines + page.supposed)):
        for named in re.findall(f"{names} {words}", page.say):
            assert {*map(cell_named, re.findall(r"[A-Z]\d", named))} <= set(cells)
    for share in re.findall(r"\d+%", page.say):
        assert share in [percent(analyse(position).chance(cell)) for cell in odds]
    assert len(page.say) <= 150


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_what_a_page_claims_is_true_and_what_it_names_is_drawn(lesson):
    for board in lesson.boards:
        known = []
        for page in board.pages:
            known += check_page(page, known)
            check_words(page)


def test_each_pattern_has_one_picture_which_proves_itself_and_is_that_pattern():
    pictures = [page for lesson in LESSONS for board in lesson.boards for page in board.pages if page.pattern]
    assert [page.pattern for page in pictures] == list(Pattern)
    for page in pictures:
        analysis, grid = analyse(page.game.position), page.game.grid
        assert page.pattern in [easiest_proof(analysis, grid.only(cell)).pattern for cell in page.safe]
        assert page.pattern is Pattern.ONE_NUMBER or check_page(page, [])


def board_of(lesson, place):
    return [*Sitting(Course(Settings(home()), cell_name), LESSONS[lesson - 1])][place - 1]


def test_a_board_takes_what_its_lesson_has_taught_and_nothing_that_comes_later():
    exercise = board_of(1, 2)
    assert exercise.game.position.grid.holds(analyse(exercise.game.position).proved_safe, (0, 0))
    exercise.play(Action.REVEAL, (0, 0))
    assert (exercise.walkthrough.page.text.startswith("Not yet: A1 is safe"), exercise.is_done) == (
        True,
        False,
    )
    exercise.play(Action.REVEAL, (0, 1))
    assert exercise.is_right


@pytest.mark.parametrize("place", [3, 4])
def test_the_guessing_lesson_takes_just_the_cells_with_the_best_odds_and_shows_them(place):
    analysis = analyse(board_of(10, place).game.position)
    covered = analysis.position.grid.cells(analysis.position.covered)
    for cell in covered[::3]:
        (exercise := board_of(10, place)).play(Action.REVEAL, cell)
        assert exercise.is_right == (analysis.chance(cell) < min(map(analysis.chance, covered)) + 1e-9)
        assert exercise.scene.odds[cell] == analysis.chance(cell)


def test_the_typed_course_draws_what_it_teaches(run):
    assert "1  S * S * S\n2  1>1>2>1 1\n" in run("learn", 6).out
    assert "3  2=1=2=1 1\n4  S * S * S\n" in run("learn", 7).out
    chord = run("learn", 3, "--quiet").out.partition("That was a chord")[0]
    assert chord.count("Row 5.") == 2
    assert "Odds of a mine: 8% at C1, D1, C2, D2 and 8 more; 33% at" in run("learn", 10).out


@pytest.mark.parametrize("manner", ["--typed", "--quiet"])
def test_the_whole_course_is_played_through_a_pipe_and_remembered(run, manner):
    first = run("learn", manner, typed=answers(LESSONS[0]))
    assert ("Lesson 1 is done." in first.out, "Lesson 2 is not finished." in first.out) == (True, True)
    assert re.findall(r"(\d+) .* done\n", run("learn", "--list").out) == ["1"]
    rest = run("learn", manner, typed="".join(map(answers, LESSONS[1:])))
    assert (rest.status, rest.err, "Taken back" in rest.out, "Lesson 1," in rest.out) == (0, "", False, False)
    assert "That is the whole course." in rest.out
    assert ("Next is lesson 6" in rest.out, "practice --pattern 1-2\n" in rest.out) == (True, True)
    assert (rest.out.count("To open a cell"), rest.out.count("S is safe")) == (1, manner == "--typed")
    assert bool(re.search(r"A B C|#", rest.out)) == (manner == "--typed")
    assert run("history", "--json").json == []


def test_a_skipped_board_leaves_the_lesson_undone_and_a_lesson_is_found_by_name_or_number(run):
    assert "Lesson 4 is not finished." in run("learn", "1-1", typed="skip\n" * 3).out
    assert "Lesson 4 is done." in run("learn", 4, typed=answers(LESSONS[3])).out
    assert "no lesson 'x': choose 1 to" in run("learn", "x").err


GO = Page([Phrase("Go.")])
WALL = ["#*###", "#*#*#", "11211", "....."]


@pytest.mark.parametrize(
    ("goal", "action", "cell", "words", "claim"),
    [
        (Goal.CLEAR, Action.REVEAL, (1, 1), "Taken back: B2 is a mine.", "B2 is a mine"),
        (
            Goal.CLEAR,
            Action.REVEAL,
            (0, 0),
            "Taken back: A1 was a guess, with a risk of 20%.",
            "A2 is safe",
        ),
        (Goal.FLAG, Action.FLAG, (1, 0), "No flag there: A2 is safe.", "A2 is safe"),
        (Goal.FLAG, Action.FLAG, (0, 1), "No flag there: B1 need not be a mine. Its risk is 20%.", ""),
        (Goal.CHORD, Action.REVEAL, (1, 0), "That cell is safe, but open it by a chord", ""),
    ],
)
def test_a_wrong_move_is_explained_and_taken_back_even_if_it_was_lucky(goal, action, cell, words, claim):
    exercise = Exercise(Label(""), game_from(WALL), goal, GO, cell_name)
    before = exercise.game.position
    assert exercise.play(action, cell) is None
    assert (exercise.walkthrough.page.text.startswith(words), exercise.walkthrough.claim) == (True, claim)
    assert (exercise.game.position, exercise.is_done) == (before, False)


def test_a_poor_guess_is_taken_back_and_a_fair_one_is_right_even_on_a_mine():
    exercise = Exercise(Label(""), game_from(["1*######", "#######*"]), Goal.GUESS, GO, cell_name)
    exercise.play(Action.REVEAL, (1, 0))
    assert ("within 5 points of the safest" in exercise.walkthrough.page.text, exercise.is_done) == (
        True,
        False,
    )
    exercise.play(Action.REVEAL, (1, 7))
    assert exercise.is_right


LESSON = """title = "T"
about = "A"
technique = "one-number"
puzzles = []
[[board]]
goal = "safe"
say = "Go."
lit = "A1"
cells = "1 * 1 #"
"""


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("1 * 1 #", "2 * 1 #", "row 1 of a board does not fit its mines, which make it 1H1H"),
        ("1 * 1 #", "1 * 1 #\\n#", "rows differ in length"),
        ("1 * 1 #", "# #", "takes just 1 mine"),
        ('"safe"', '"win"', "'win' is not a valid Goal"),
        ('title = "T"', "", "has no 'title'"),
        ('"Go."', "Go.", "line 7"),
        ('"A1"', '"E1"', "'E1' is not all on its board"),
        ("lit =", "light =", "cannot have 'light'"),
        ('lit = "A1"', 'play = ["chord A1"]', "chord A1 does nothing"),
    ],
)
def test_a_mistake_in_a_lessons_file_is_named(old, new, cause):
    assert read_lesson(1, "01-mine.toml", LESSON).name == "mine"
    with pytest.raises(MinewiseError, match=f"01-mine.toml.*{cause}"):
        read_lesson(1, "01-mine.toml", LESSON.replace(old, new))


def test_only_a_first_start_mentions_the_course(run):
    starts = [run("text", "--level", "beginner", "--controls", "letters", typed="a1\n").out for _ in range(2)]
    assert [out.count("minewise learn") for out in starts] == [1, 0]


@synchronous
async def test_the_course_is_a_key_away_and_the_game_waits(run):
    async with playing(code(".*... .*.*. ..... .....")) as player:
        assert "b New to this? Take the course" in player.words
        await player.click((3, 0))
        assert "course" not in player.words
        await player.press("b down down down enter")
        assert not player.app.session.clock.is_running
        await player.press("space space")
        assert ("C1 and C2, are safe" in player.words, player.text.count("✓")) == (True, 2)
        await player.press("space")
        assert "The 1-1 pattern board 2 of 4" in player.words
        await player.press("i escape")
        assert "Find a 1-1" in player.words
        await player.click((0, 1))
        assert "Taken back: B1 was a guess, with a risk of 50%." in player.words
        await player.press("b")
        assert (player.view.chosen, player.text.count("not tried")) == ("1-1", 4)
        await player.press("down down")
        await player.click_on("reduced pattern")
        assert "this 3-4-2 is a 1-2-1" in player.words
        await player.press("escape d space")
        assert "Right. C1 is safe." in player.words
        for board in LESSONS[3].boards[2:]:
            await player.press("n")
            for line in solution(board):
                await player.click(cell_named(line))
            assert "Cleared" in player.words
        await player.press("space")
        assert "Lesson 4 is done." in player.words
        await player.click_on("Five puzzles: 1-1")
        assert str(player.view.exercise.label) == "Puzzle 1 of 5, 1-1"
        await player.press("escape enter")
        assert player.view.exercise.label.name == "Lesson 5"
        await player.press("escape")
        assert ("The 1-1 pattern ✓" in player.words, player.view.place) == (True, 4)
        await player.press("b")
        assert player.app.session.clock.is_running
    assert len(run("history", "--json").json) == 1


@synchronous
async def test_a_large_window_has_the_patterns_below_the_lessons_and_a_click_opens_one():
    async with playing(code(".*... .*.*. ..... .....", (3, 0)), size=(160, 45)) as player:
        await player.press("2")
        assert "A hard board" in player.text
        await player.click_on("supposition")
        assert player.view.chosen == "supposition"
        await player.press("escape")
        await player.pilot.resize_terminal(100, 30)
        await player.settle()
        assert "A hard board" in player.text and "supposition" not in player.text


def test_on_a_board_for_chords_a_hint_names_a_flag_and_then_a_chord():
    exercise = Exercise(Label(""), game_from([".1*#", ".11#"]), Goal.CHORD, GO, cell_name)
    exercise.hint()
    assert exercise.walkthrough.claim == "C1 is a mine"
    exercise.play(Action.FLAG, (0, 2))
    exercise.hint()
    assert exercise.walkthrough.page.text == "The 1 at C2 has all its flags. Chord on it."


@synchronous
async def test_the_end_of_the_course_deals_a_hard_board():
    async with playing(
        code(".*... .*.*. ..... .....", (3, 0)), lessons=[each.name for each in LESSONS]
    ) as player:
        await player.press("2 end up enter" + " n" * len(LESSONS[-1].boards))
        await player.click_on("Play a hard board")
        assert (player.app.tab, player.app.session.record.deal) == ("Play", "no-guess-hard")
        assert "New to this" not in player.words


def test_a_lesson_ticks_only_the_cells_that_it_would_have_taken(home):
    course = Course(Settings(home), cell_name)
    for lesson in course.lessons:
        for place, board in enumerate(Sitting(course, lesson)):
            taken = set()
            for cell in analyse(board.game.position).safe if board.goal is Goal.SAFE else ():
                tried = list(Sitting(course, lesson))[place]
                tried.play(Action.REVEAL, cell)
                if tried.is_right:
                    taken.add(cell)
                    ticked = set(tried.walkthrough.page.sketch)
            assert board.goal is not Goal.SAFE or ticked == taken


def test_no_lesson_speaks_of_a_chord_before_the_one_that_teaches_it(run):
    out = run("learn", 1, typed="c3\nb1\nskip\nb2\n").out
    assert ("chord" in out.lower(), "B2 is open already" in out) == (False, True)


@synchronous
async def test_the_first_board_fills_a_large_window_and_a_wrong_move_leaves_a_cross():
    async with playing(code("*.. ... ..*"), size=(160, 45), cell_size=None) as player:
        await player.press("2 enter")
        assert player.view.board.region.area > 160 * 45 / 10
        await player.press("n")
        await player.click((1, 1))
        assert (player.view.picture().marks, "✗ Not quite" in player.words) == ({(1, 1): False}, True)
        await player.click((0, 1))
        assert (player.view.picture().marks, "✓ Solved" in player.words) == ({}, True)
