"""`minewise learn`."""

from contextlib import suppress
from functools import partial

import click

from minewise.cli.options import quiet_option, typed_option
from minewise.cli.wiring import has_screen, open_settings, open_store
from minewise.dealing.deals import randomness
from minewise.presentation.labels import cell_name
from minewise.text.console import at_terminal, prepare_input, say, speaking, warn
from minewise.training.course import SHORT_ROUND, Course, Sitting


@click.command(short_help="Take a short course, from the rules to hard boards.")
@click.argument("wanted", metavar="[LESSON]", required=False)
@click.option("--list", "only_list", is_flag=True, help="List the lessons, and which are done.")
@typed_option
@quiet_option
def learn(wanted: str | None, only_list: bool, typed: bool, quiet: bool) -> int:
    """Learn to play, on the real board. Each lesson shows one idea, and then has you do it.

    LESSON is a number or a name from --list. The default is the first that you have not done.
    """
    course = Course(open_settings(), cell_name)
    if course.settings.notice:
        warn(course.settings.notice)
    lesson = None if wanted is None else course.find(wanted)
    if only_list:
        for each in course.lessons:
            done = "done" if course.is_done(each) else ""
            plain = f"{each.number}. {each.title}, {done or 'not done'}. Its name is {each.name}."
            say(plain if quiet else f"{each.number:2}  {each.name:13} {each.title:26} {done}".rstrip())
        return 0
    if has_screen() and not (typed or quiet):
        from minewise.screen.run import run_screen
        from minewise.screen.views.lessons import lesson_view

        start = lesson and partial(lesson_view, course, lesson)
        with open_store() as store:
            return run_screen(store, course.settings, tab="Learn", first=start)

    from minewise.text.tutoring import Tutor
    from minewise.training.practice import Round, fresh

    prepare_input()
    first = lesson or course.next_lesson or course.lessons[0]
    with open_store() as store, speaking(quiet), suppress(EOFError):
        tutor = Tutor()
        # A script that names a lesson gets that one alone. A person is offered the next.
        for each in [lesson] if lesson and not at_terminal() else course.lessons[first.number - 1 :]:
            puzzles = fresh(each.patterns, randomness(None))
            tutor.teach(Sitting(course, each), partial(Round, puzzles, store, cell_name, SHORT_ROUND))
    return 0
