"""Games in a real pseudo-terminal."""

import os
import re
import shlex
import signal
import subprocess
import sys
import time

import pytest

from tests.helpers.boards import CASES, MINEWISE, code

pexpect = pytest.importorskip("pexpect")
pyte = pytest.importorskip("pyte")
termios = pytest.importorskip("termios")

BEGUN = code(".*... .*.*. ..... .....", (3, 0))
PATIENCE = 30


@pytest.fixture
def small_cells(home):
    home.mkdir()
    (home / "settings.json").write_text('{"cell_size": 1}')


class Terminal:
    def __init__(self, *arguments, command=MINEWISE, rows=24):
        self.child = pexpect.spawn(command[0], [*command[1:], *map(str, arguments)], dimensions=(rows, 80))
        self.child.delaybeforesend = None
        self.modes_before = termios.tcgetattr(self.child.child_fd)
        self.screen, self.raw = pyte.Screen(80, rows), b""
        self._stream = pyte.ByteStream(self.screen)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def _read(self):
        try:
            data = self.child.read_nonblocking(1 << 16, 0.05)
        except pexpect.TIMEOUT:
            return
        self.raw += data
        self._stream.feed(data)

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.text
            self._read()

    def type(self, keys, then, times=1):
        self.child.send(keys)
        self.wait_until(lambda: self.text.count(then) >= times)

    def finish(self):
        with pytest.raises(pexpect.EOF):
            self.wait_until(lambda: False)
        self.modes_after = termios.tcgetattr(self.child.child_fd)
        self.child.close()
        return self.child.exitstatus

    def check_restored(self):
        assert self.modes_after == self.modes_before
        for turned_on, turned_off in [
            ("1049h", "1049l"),
            ("25l", "25h"),
            ("1000h", "1000l"),
            ("1004h", "1004l"),
        ]:
            assert self.raw.rindex(f"[?{turned_off}".encode()) > self.raw.rindex(f"[?{turned_on}".encode())


def lines(text):
    return [line.rstrip() for line in text.splitlines() if line.strip()]


@pytest.mark.parametrize("name", ["win", "loss"])
def test_the_classic_transcripts(name):
    case = CASES / "classic" / name
    terminal = Terminal("classic", "--board", case.with_suffix(".board"), rows=100)
    for number, line in enumerate(case.with_suffix(".input").read_text().splitlines(), 1):
        terminal.type("", "coordinates:", number)
        terminal.child.sendline(line)
    assert terminal.finish() == 0
    first, *rest = lines(terminal.text)
    assert first.startswith("Type a row and then a column")
    assert rest == lines(case.with_suffix(".transcript").read_text())


def test_lines_are_edited_and_recalled_and_bad_bytes_are_bad_input():
    terminal = Terminal("text", "--board", BEGUN, "--controls", "letters", "--quiet", rows=60)
    terminal.type("", "\n>")
    terminal.type("2f\x01b\r", "B2 flagged")  # Ctrl-A goes to the start of the line.
    terminal.type("\x1b[A\r", "B2 unflagged")
    terminal.type(b"x\xff\xfe  \r", "is not a cell")
    terminal.type("b2\r", "You hit a mine")
    assert terminal.finish() == 0


def test_ctrl_c_leaves_a_typed_game_saved(run):
    terminal = Terminal("classic", "--board", BEGUN)
    terminal.type("", "coordinates:")
    terminal.child.sendintr()
    assert terminal.finish() == 130
    assert (b"Traceback" in terminal.raw, "minewise resume 1" in terminal.text) == (False, True)
    assert run("history", "--json").json[0]["marks"] == ["known"]


def test_placed_mines_are_unseen():
    terminal = Terminal("minefield", "--place", "--size", 2, "--steps", 1)
    terminal.type("", "row 1")
    terminal.type("2\r", "row 2")
    terminal.type("1\r", "Step on")
    assert terminal.text.count("for none):\n") == 2


def test_a_full_screen_game_by_key_and_mouse_then_back_to_it_paused(small_cells):
    terminal = Terminal("--board", BEGUN)
    terminal.type("", "1 1 2 1 1")
    y, line = next((y, line) for y, line in enumerate(terminal.screen.display) if "1 1 2 1 1" in line)
    click = f"\x1b[<2;{line.index('1 1 2') + 3};{y}"
    terminal.type(f"{click}M{click}m".encode() + b"\xe9", "⚑ 2")
    terminal.type("a ", "2  2 ⚑")
    terminal.child.send("q")
    assert terminal.finish() == 0
    terminal.check_restored()

    terminal = Terminal()
    terminal.type("", "Paused")
    terminal.type("p", "2  2 ⚑")
    terminal.type("Wd ", "You hit a mine")
    terminal.child.send("\x03")
    assert terminal.finish() == 130
    terminal.check_restored()


def test_sigterm_restores_the_terminal():
    terminal = Terminal("--board", BEGUN)
    terminal.type("", "Quit")
    terminal.child.kill(signal.SIGTERM)
    assert terminal.finish() == 143
    terminal.check_restored()


def test_a_crash_restores_the_terminal():
    broken = "from minewise.rules.game import Game; from minewise.cli import main; del Game._flag; main()"
    terminal = Terminal(command=[sys.executable, "-c", broken])
    terminal.type("", "Quit")
    terminal.child.send("f")
    assert terminal.finish() == 1
    terminal.check_restored()


def test_closing_the_terminal_keeps_the_game_and_its_clock(run):
    terminal = Terminal("--board", BEGUN)
    terminal.type("", "0:01")
    terminal.child.ptyproc.fileobj.close()
    terminal.child.wait()
    assert run("history", "--json").json[0]["seconds"] >= 1


def test_a_terminal_that_goes_away_with_no_signal_ends_the_game_and_keeps_it(run):
    ours, theirs = os.openpty()  # It is no process's controlling terminal, so nobody is signalled.
    with subprocess.Popen([*MINEWISE, "--board", BEGUN], stdin=theirs, stdout=theirs, stderr=theirs) as game:
        os.close(theirs)
        seen = b""
        while b"0:01" not in seen:
            seen += os.read(ours, 1 << 16)
        os.close(ours)
        try:
            assert game.wait(PATIENCE) == 128 + signal.SIGHUP
        finally:
            game.kill()
    assert run("history", "--json").json[0]["seconds"] >= 1


def test_the_setting_gives_the_mouse_to_the_terminal_at_once_and_from_the_start():
    terminal = Terminal("--board", BEGUN)
    terminal.type("", "Quit")
    terminal.type("\x1bOS", "Mouse")
    terminal.type("sssss", "select text")
    terminal.child.send(" ")
    terminal.wait_until(lambda: b"[?1000l" in terminal.raw)
    terminal.child.send("q")
    terminal.finish()
    again = Terminal("--board", BEGUN)
    again.type("", "Quit")
    assert b"[?1000h" not in again.raw
    again.child.send("\x1bOSsssss ")
    again.wait_until(lambda: b"[?1000h" in again.raw)


def test_no_mode_is_switched_on_that_loses_keys_or_counts_in_pixels(small_cells):
    terminal = Terminal("--board", BEGUN)
    terminal.type("", "Quit")
    terminal.type("\x1b[?2048;2$y\x1b[48;24;80;0;0t\x1b[<35;1;1Mwwf", "⚑ 2")
    assert not re.search(rb"\x1b\[(>\d+u|\?2048h|\?1016h)", terminal.raw)


@pytest.mark.parametrize(("column", "covered"), [(2, "■"), (3, "▪")])
def test_the_terminal_is_asked_how_wide_a_glyph_is_and_the_first_frame_does_not_wait(
    small_cells, column, covered
):
    terminal = Terminal("--board", BEGUN)
    terminal.type("", "Quit")
    assert "■\x1b[6n".encode() in terminal.raw
    terminal.type(f"\x1b[1;{column}Rwwf", f"⚑ {covered}")


GAME = shlex.join([*MINEWISE, "--board", BEGUN])


@pytest.mark.parametrize("job", [GAME, f"sh -c {shlex.quote(GAME + '; true')}"], ids=["alone", "in a script"])
def test_one_ctrl_z_gives_the_prompt_back_and_pauses_the_game(job):
    terminal = Terminal(command=["sh", "-mc", f"{job}; echo Stopped with $?; read line; fg"])
    terminal.type("", "Quit")
    terminal.type("\x1a", f"Stopped with {128 + signal.SIGTSTP}")
    assert termios.tcgetattr(terminal.child.child_fd) == terminal.modes_before
    terminal.screen.reset()
    terminal.child.send("\n")
    for part in ("⚑ 3", "Paused", "Quit"):
        terminal.type("", part)
    terminal.child.send("q")
    assert terminal.finish() == 0
    terminal.check_restored()


@pytest.mark.parametrize("by_key", [True, False])
def test_with_no_shell_to_bring_it_back_suspending_only_pauses(by_key):
    terminal = Terminal("--board", BEGUN)
    terminal.type("", "Quit")
    if by_key:
        terminal.child.send("\x1a")
    else:
        terminal.child.kill(signal.SIGTSTP)
    terminal.type("", "Paused")
    terminal.child.send("q")
    assert terminal.finish() == 0
    terminal.check_restored()


def test_reports_that_are_no_click_make_no_move(run, small_cells):
    terminal = Terminal("--board", BEGUN)
    terminal.type("", "1 1 2 1 1")
    y, line = next((y, line) for y, line in enumerate(terminal.screen.display) if "1 1 2 1 1" in line)
    mine = f"{line.index('1 1 2') + 3};{y}"
    back, lost_release = f"\x1b[<128;{mine}M\x1b[<128;{mine}m", f"\x1b[<0;{mine}M\x1b[<35;{mine}M"
    terminal.type(f"{back}{lost_release}\x1b[<32;NaN;NaNM".encode() + b"\x1b[MC\x98ef", "⚑ 2")
    terminal.child.send("q")
    assert terminal.finish() == 0
    assert run("history", "--json").json[0]["moves"] == 2


def test_a_stored_game_is_reviewed_on_the_screen_and_tried_again(run):
    run("classic", "--board", BEGUN, typed="1 0\n1 1\n")
    assert "--screen needs a terminal" in run("review", 1, "--screen").err
    terminal = Terminal("review", 1, "--screen")
    terminal.type("", "move 3 of 3")
    terminal.type("\r", "Your move")
    terminal.child.send("q")
    assert terminal.finish() == 0
    assert [(game["moves"], game["status"]) for game in run("history", "--json").json] == [
        (2, "playing"),
        (3, "lost"),
    ]


@pytest.mark.parametrize(
    "locale", [{"LANG": "C"}, {"LC_ALL": "POSIX"}, {"LANG": "en_US.ISO-8859-1"}], ids=str
)
def test_a_locale_that_is_not_utf_8_gets_ascii(monkeypatch, locale):
    for name, value in locale.items():
        monkeypatch.setenv(name, value)
    terminal = Terminal()
    terminal.type("", "Quit")
    assert terminal.raw.isascii()


def test_the_course_and_the_puzzles_run_in_the_same_application():
    terminal = Terminal("learn", "flags")
    terminal.type("", "Lesson 2")
    terminal.type("\x1b", "The course")
    terminal.child.send("q")
    assert terminal.finish() == 0
    terminal.check_restored()

    terminal = Terminal("practice", "--count", 1)
    terminal.type("", "Puzzle 1 of 1")
    terminal.type("ii", "Given up")
    terminal.child.send("q")
    assert (terminal.finish(), b"0 of 1 solved." in terminal.raw.rpartition(b"1049l")[2]) == (0, True)
