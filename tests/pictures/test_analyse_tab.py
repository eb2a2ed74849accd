"""A screenshot on the analysis board, and asking about one cell there."""

import shlex
from threading import Event

import pytest
from PIL import Image

from tests.helpers.pilot import key_event, synchronous
from tests.helpers.screenshots import SMALL, saved, screenshot, smudged
from tests.screen.test_editor import answer, cells, editing, paste


@pytest.fixture
def copy(monkeypatch):
    return lambda image: monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda: image)


@synchronous
async def test_a_pasted_picture_gets_its_answer_first_and_then_the_proof(copy):
    copy(screenshot(SMALL, "night", counter=6))
    async with editing() as player:
        before = cells(player)
        await player.press("ctrl+v")
        assert "It is not a guess" in player.words and "7, from its counter" in player.words
        assert player.text.count("✓") == 4
        await player.press("full_stop")
        assert "Why D1 is safe" in player.words
        await player.press("escape")
        assert "It is not a guess" in player.words
        await player.press("u")
        assert cells(player) == before and "What was read" not in player.words
        await paste(player, "")
        assert cells(player) == " ".join(SMALL)


@pytest.mark.parametrize("spell", [str, shlex.quote, lambda name: name.replace(" ", "\\ "), None])
@synchronous
async def test_a_dropped_file_is_read_however_the_terminal_spells_it(tmp_path, spell):
    (path := tmp_path / "Screenshot at 9.41\u202fAM.png").write_bytes(saved(screenshot(SMALL)))
    async with editing() as player:
        await paste(player, (spell(str(path)) if spell else path.as_uri()) + " ")
        assert cells(player) == " ".join(SMALL)


@synchronous
async def test_tab_goes_from_doubt_to_doubt_and_typing_mends_each(copy):
    copy(smudged(smudged(screenshot(SMALL, "night", counter=6), (2, 3)), (3, 4)))
    async with editing() as player:
        await player.press("ctrl+v")
        assert "In doubt: D3 and E4" in player.words and player.view.cursor == (2, 3)
        await player.press("tab f")
        assert (player.view.excerpt.doubtful, player.view.excerpt.total) == ({(2, 3)}, None)
        await player.press("tab 2")
        assert (cells(player), player.view.excerpt.total) == (" ".join(SMALL), 7)


@synchronous
async def test_a_picture_that_cannot_be_read_leaves_the_board_as_it_was(copy, tmp_path):
    (path := tmp_path / "cut.png").write_bytes(saved(screenshot(SMALL))[:900])
    copy(None)
    async with editing() as player:
        before = player.view.excerpt
        await player.press("ctrl+v")
        assert "copy a screenshot" in player.words
        await paste(player, str(path))
        assert "damaged" in player.words and player.view.excerpt == before


@synchronous
async def test_keys_are_taken_while_a_picture_is_read(monkeypatch):
    go_on = Event()
    monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda: go_on.wait(5) and screenshot(SMALL))
    async with editing() as player:
        for key in ("ctrl+v", "home"):
            player.app.post_message(key_event(key))
        await player.pilot.pause()
        assert player.view.cursor[1] == 0 and "Reading the picture" in player.words
        go_on.set()
        await player.settle()
        assert cells(player) == " ".join(SMALL)


@synchronous
async def test_saving_draws_on_the_picture_unless_the_name_is_a_positions(copy, tmp_path):
    copy(screenshot(SMALL))
    async with editing() as player:
        await player.press("ctrl+v")
        await answer(player, "ctrl+s", str(tmp_path / "answer.jpg"))
        await answer(player, "ctrl+s", str(tmp_path / "board.mine"))
    with Image.open(tmp_path / "answer.jpg") as drawn:
        assert drawn.format == "JPEG"
    assert (tmp_path / "board.mine").read_text().split() == list(SMALL)


@synchronous
async def test_y_answers_about_the_cell_under_the_cursor_and_escape_returns_to_the_hint():
    async with editing("\n".join(SMALL)) as player:
        await player.go_to((3, 4))
        await player.press("y")
        assert "Why E4 is a mine" in player.words
        await player.go_to((5, 6))
        await player.press("y")
        assert "G6 could be either" in player.words
        await player.press("escape")
        assert "Why D1 is safe" in player.words
