"""Reading the replays of the desktop programs."""

from contextlib import suppress
from datetime import UTC

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.writers import WRITERS, Tape, evf, evfs, rawvf, rmv
from minewise.errors import FormatError
from minewise.formats.replays.detect import read_replay
from minewise.formats.replays.recording import Mode
from minewise.rules import desktop
from minewise.rules.metrics import Metrics
from minewise.rules.mouse import tally
from minewise.rules.zini import zini
from tests.helpers.boards import layout, layouts, neighbours
from tests.helpers.tapes import BOARD, WIN, events

OLD_MVF = "96.mvf", "76.mvf"
QUICK_WIN = WIN._replace(events=[(min(ms, 2750), *rest) for ms, *rest in WIN.events])


def played(script, drawing=BOARD, **facts):
    return read_replay(evf(Tape(drawing, events(script), **facts)), "a.evf")


def counts(found):
    return tuple(tally(click.kind for click in found.replay.clicks).values())


def shown(found):
    return " ".join(found.replay.end.position.lines())


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_game(name):
    tape = QUICK_WIN if name in OLD_MVF else WIN
    found = read_replay(WRITERS[name](tape), name.upper())
    assert (found.replay.layout, found.replay.end.status) == (layout(BOARD), "won")
    assert (found.seconds, counts(found), found.player) == (tape.events[-1][0] / 1000, (2, 2, 2), "Ada")
    assert [move.seconds for move in found.replay.end.moves] == [0, 0.5, 1.5, found.seconds]
    assert tape is QUICK_WIN or f"{found.started:%F %T}" == "2020-09-13 12:26:40"


@pytest.mark.parametrize("name", [name for name in WRITERS if name not in OLD_MVF])
def test_a_game_that_was_left_lasts_until_its_last_event(name):
    found = read_replay(WRITERS[name](Tape(BOARD, events("2,1 L 1200 4,5"))), name)
    assert (found.replay.end.status, found.seconds) == ("playing", 1.2)


@pytest.mark.parametrize("name", ["a.avf", "2.rmv", "4.evf", "97.mvf", "96.mvf", "a.rawvf"])
def test_a_question_mark_follows_a_flag_and_protects_nothing(name):
    tape = Tape(BOARD, events("2,1 L 0,0 R R R 3,5 R R 4,5 R R L"), marks=True)
    found = read_replay(WRITERS[name](tape), name)
    assert (found.replay.end.flags, found.replay.end.status, counts(found)) == (0, "won", (2, 7, 0))


def test_metasweepers_own_files_have_no_question_marks_whatever_their_settings_say():
    tape = Tape(BOARD, events("2,1 L 0,0 R R R"), marks=True)
    own = b"\4\0" + evf(tape)[2:].replace(b"conv\0gbk\0", b"")
    for data in (own, evf(tape, 3)):
        assert read_replay(data, "a.evf").replay.end.position.is_flagged((0, 0))


@pytest.mark.parametrize(("settings", "is_flagged"), [(0, True), (0x80, False)])
def test_a_converted_evf_has_question_marks_if_its_bit_is_set(settings, is_flagged):
    data = bytearray(evf(Tape(BOARD, events("2,1 L 0,0 R R R"))))
    data[2] = settings
    assert read_replay(bytes(data), "a.evf").replay.end.position.is_flagged((0, 0)) == is_flagged


@pytest.mark.parametrize(
    ("program", "zone"), [(b"Arbiter", None), (b"0.97 beta", None), (b"Viennasweeper", UTC)]
)
def test_a_converted_evf_has_local_time_if_its_first_program_had(program, zone):
    started = read_replay(evf(WIN).replace(b"Meta\0", program + b"\0"), "a.evf").started
    assert started == read_replay(evf(WIN), "a.evf").started.replace(tzinfo=zone)


@pytest.mark.parametrize("name", WRITERS)
def test_a_replay_that_is_given_to_analyse_is_sent_to_review(run, tmp_path, name):
    (path := tmp_path / name).write_bytes(WRITERS[name](QUICK_WIN))
    assert "it is a replay, not a position: go through it with `minewise review`" in run("analyse", path).err


@pytest.mark.parametrize("name", ["2.rmv", "97.mvf", "a.rawvf", "4.evf", "a.avf"])
def test_content_tells_a_format_where_it_can(name):
    data = WRITERS[name](WIN)
    misnamed = "" if name.endswith((".evf", ".avf")) else "game.avf"
    assert read_replay(data, misnamed).replay.end.status == "won"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("2,1 L 9,9 L R M", (2, 1, 0)),  # Off the board, only a chord is not counted.
        ("2,1 L 2,4 rc lc lr rr", (1, 0, 1)),  # A chord takes back the idle right press that began it.
        ("2,1 L 2,4 lc rc rr lr", (1, 0, 1)),  # The left button is then spent.
        ("2,1 L 2,4 lc rc rr rc rr lr", (1, 0, 2)),
        ("2,1 L 2,4 lc cc lr rr", (1, 0, 1)),
        ("2,1 L 2,4 mr", (1, 0, 1)),
        ("2,1 ls ls 0,0 rs rs 2,4 ms ms", (1, 1, 1)),
        ("0,0 R R 9,9 L 2,1 L", (1, 0, 0)),  # Before the first reveal, only while a flag stands.
        ("0,0 R L 2,1 L", (2, 1, 0)),
        ("0,0 pf 2,1 L", (1, 1, 0)),
        ("2,1 L 0,0 L R R R", (2, 0, 0)),  # Nothing counts after the end.
    ],
)
def test_clicks_are_counted_as_the_desktop_games_count_them(script, expected):
    assert counts(played(script)) == expected


def test_the_clock_starts_at_the_first_reveal():
    assert played("0,0 R 900 2,1 lc 1000 lr 3000 4,5 L").seconds == 2


def test_a_left_click_on_a_number_chords_only_with_shift_or_superclick():
    def is_won(script, extra=""):
        return read_replay(
            rawvf(Tape("*.. ...", events(f"0,1 L 0,0 R 0,1 {script}")), extra)
        ).replay.end.is_over

    assert (is_won("L"), is_won("sc lr"), is_won("L", "SuperClick: On\n")) == (False, True, True)


def test_flags_that_stood_before_an_rmv_began_are_there():
    found = read_replay(rmv(Tape(BOARD, events("2,1 L")), early_flags=[(3, 5)]))
    assert (found.replay.end.position.is_flagged((3, 5)), counts(found)) == (True, (1, 1, 0))


def test_their_floods_stop_at_flags_and_a_retry_has_at_least_what_they_saw():
    found = played("0,3 R 0,6 L", "*......")
    assert (shown(found), Metrics.of(found.replay.end, 0, None).solved_three_bv) == ("HHHF000", 0)
    assert found.replay.game_before(2).status == "won"
    assert played("0,3 R 0,6 L 0,3 R L", "*......").replay.end.status == "won"


@pytest.mark.parametrize(
    ("name", "raw", "expected"),
    [
        ("a.avf", "玩家".encode("gb18030"), "玩家"),
        ("a.avf", b"Ren\xe9", "René"),
        ("a.avf", "陈玥".encode("gb18030"), "陈玥"),
        ("a.avf", "扫雷 player".encode("gb18030"), "扫雷 player"),
        *((name, "Müller".encode("cp1252"), "Müller") for name in WRITERS if name not in ("2.rmv", "4.evf")),
        *(("96.mvf", name.encode("cp1252"), name) for name in ("Åsa", "Peña", "Hélène", "Böhm", "João")),
        ("1.rmv", "Müller".encode(), "Müller"),
        ("a.rawvf", "Plåyer".encode(), "Plåyer"),
        ("4.evf", b"a\xffb", "a\ufffdb"),
        ("2.rmv", "\x1b[31m[b]\u202ex\x07".encode(), "[31m[b]x"),
    ],
)
def test_a_name_is_text_whatever_its_bytes(name, raw, expected):
    assert read_replay(WRITERS[name](QUICK_WIN._replace(name=raw)), name).player == expected


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode("utf-8-sig"),
        lambda text: text.upper().replace(".", ",").encode(),
        lambda text: text.replace("\n", " \n\n").replace(" (", "\t(").encode(),
    ],
)
def test_rawvf_is_read_however_it_was_saved(save):
    assert read_replay(save(rawvf(WIN).decode())).seconds == 300


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"", "a.avf", "it is empty"),
        (b"hello, world", "a.txt", "not a replay that minewise knows"),
        (b"hello, world", "a.avf", "not an AVF replay"),
        (bytes(10_000_001), "a.evf", "over 10 MB"),
        (evf(WIN._replace(mode=11)), "a.evf", "mode, 11, has other rules"),
        (evf(WIN, version=4).replace(b"\4", b"\5", 1), "a.evf", "version 0 to 4"),
        (evfs(), "a.evfs", "holds no game"),
        (b"\1" + evfs(WIN)[1:], "a.evfs", "not an EVFS set of version 0"),
        (evfs(WIN, WIN)[:-9], "a.evfs", "ends in its game 2"),
        (bytes(99), "a.evfs", "game 1 is empty"),
        (rawvf(Tape(BOARD, events("2,1 L")), "Status: Lost\n"), "", "says that the game was lost"),
        (b"*rmv\0\3", "", "RMV version 3"),
        (rawvf(WIN, "Lives: 3\n"), "", "other rules .* lives"),
        (rawvf(WIN, "Level: Marathon\n"), "", "other rules .* marathon"),
        (rawvf(WIN) * 2, "", "several boards"),
        (rawvf(WIN).replace(b"Mines: 3", b"Mines: 4"), "", "does not have the size and the mines"),
        (rawvf(WIN, "SquareSize: 0\n"), "", "cells have no size"),
        (rawvf(Tape("..", events("0,0 L"))), "", "no mine"),
        (evf(Tape(BOARD, events("0,0 R"))), "a.evf", "no cell is ever opened"),
        (evf(Tape(BOARD, events("2,1 L 0,0 L"), is_won=True)), "a.evf", "says that the game was won"),
        (rawvf(Tape(BOARD, events("2,1 L 9000 0,0 R 1000 4,5 L"))), "", "time runs backwards"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_bad_replay_is_refused_with_its_cause(data, name, cause):
    with pytest.raises(FormatError, match=cause):
        read_replay(data, name)


@pytest.mark.parametrize("name", WRITERS)
def test_a_flood_of_events_is_refused_before_any_is_played(name, monkeypatch):
    for module in ("recording", "rawvf"):
        monkeypatch.setattr(f"minewise.formats.replays.{module}.MOST_EVENTS", 50)
    few, many = (WRITERS[name](Tape(BOARD, events("2,1 L " * count + "0,0 L"))) for count in (22, 26))
    assert counts(read_replay(few, name)) == (23, 0, 0)
    monkeypatch.delattr(desktop.Desktop, "_take")
    with pytest.raises(FormatError, match="over 50 events"):
        read_replay(many, name)


def test_pauses_count_as_events(monkeypatch):
    monkeypatch.setattr("minewise.formats.replays.recording.MOST_EVENTS", 50)
    with pytest.raises(FormatError, match="over 50 events"):
        played("2,1 L 9000000 L")


def test_modes_are_kept():
    assert [mode for mode in Mode if played("2,1 L", mode=mode).mode.moves_mines] == [6, 7, 8, 9, 10]
    assert read_replay(rawvf(WIN, "Mode: UPK\n")).mode is Mode.KNOWN_BOARD


def test_a_rawvf_with_no_time_that_is_cut_anywhere_is_refused_or_has_a_warning():
    data, warned = rawvf(WIN).replace(b"Time: ", b"Tim: "), 0
    for length in range(len(data) + 1):
        with suppress(FormatError):
            found = read_replay(data[:length])
            assert ("may be cut short" in found.warning) == (found.replay.end.status == "playing")
            warned += bool(found.warning)
    assert warned > 10
    assert not read_replay(rawvf(Tape(BOARD, events("2,1 L")))).warning


@pytest.mark.parametrize("name", WRITERS)
def test_a_file_that_is_cut_anywhere_is_refused_or_is_still_the_whole_game(name):
    data = WRITERS[name](QUICK_WIN)
    for length in range(len(data)):
        try:
            found = read_replay(data[:length], name)
        except FormatError:
            continue
        assert (found.replay.end.status, found.seconds) == ("won", 2.75), length


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=50)
@given(st.data())
def test_a_mangled_replay_is_read_or_refused_in_one_line(name, data):
    sample = bytearray(WRITERS[name](QUICK_WIN))
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(sample)))
        sample[at : at + data.draw(st.integers(0, 4))] = data.draw(st.binary(max_size=4))
    try:
        found = read_replay(bytes(sample), name)
    except FormatError as error:
        assert str(error).isprintable()
    else:
        assert found.seconds >= 0 and found.player.isprintable() and found.replay.end.first


def plain_zini(drawn):
    """Straight from its definition."""
    grid = drawn.grid
    cells = sorted(grid.cells(drawn.safe), key=lambda cell: cell[::-1])
    units = [{grid.cell(index) for index in each} for each in drawn.openings] + [
        {c} for c in grid.cells(drawn.lone)
    ]
    opened, flagged, clicks = set(), set(), 0

    def block(cell):
        return {cell, *neighbours(cell, grid.rows, grid.cols)}

    def mines(cell):
        return set(filter(drawn.is_mine, block(cell))) - flagged

    def premium(cell):
        gain = sum(bool(unit & block(cell)) for unit in units if not unit & opened)
        return gain - len(mines(cell)) - 1 - (cell not in opened)

    while len(opened) < len(cells):
        best = max(cells, key=premium)
        if premium(best) >= 0:
            clicks += (best not in opened) + len(mines(best)) + 1
            flagged |= mines(best)
            revealed = block(best) - flagged
        else:
            clicks += 1
            revealed = [next(c for c in cells if c not in opened and any(c in unit for unit in units))]
        opened |= set(grid.cells(drawn.opened_by(grid.set_of(revealed))))
    return clicks


@given(layouts(8, 9))
def test_zini_is_what_its_definition_gives(drawn):
    assert zini(drawn) == plain_zini(drawn) <= drawn.three_bv
