"""The Games and Progress tabs, and their chart."""

import asyncio
from datetime import datetime
from time import time

import pytest
from textual import events

from benchmarks.writers import Tape, evf
from minewise.screen.looks.look import Colours, Glyphs, Look
from minewise.screen.widgets.chart import Series, chart
from minewise.store.records import Answer
from minewise.training.rating import ratings
from tests.helpers.boards import code
from tests.helpers.pilot import playing, synchronous
from tests.helpers.stores import days_ago, sql, stock
from tests.helpers.tapes import events as tape_events

OTHER = code("*.. ... ..*")


def times(player):
    rows = [line.split() for line in player.text.splitlines() if line.startswith("│ 20")]
    return [float(next(word for word in row if word.replace(".", "").isdigit())) for row in rows]


@synchronous
async def test_the_table_is_sorted_and_filtered_by_key_and_mouse_and_holds_only_what_is_on_view(home):
    stock(
        home,
        {"status": "lost", "seconds": 1},
        *({"seconds": 10 + at * 7 % 60, "has_flags": at % 2} for at in range(60)),
    )
    async with playing(OTHER) as player:
        await player.press("4 end")
        assert ("61 of 61" in player.text, times(player)[-1], len(player.view._window)) == (True, 1, 17)
        await player.click_on("Time")
        assert times(player)[:3] == [10, 11, 12]
        await player.press("o")
        await player.type("enter")
        assert times(player)[:2] == [69, 68]
        await player.click_on("flags or not")
        await player.click_on("no flags")
        assert (times(player)[:2], "1 of 31" in player.text) == ([68, 66], True)
        await player.press("e")
        assert ("Best times" in player.text, times(player)[:2], "1 of 30" in player.text) == (
            True,
            [10, 12],
            True,
        )
        await player.mouse_at(events.MouseScrollDown, 9, 9)
        assert times(player)[0] == 16
        await player.click_on("20.00")
        await player.click_on("20.00")
        assert player.view.__class__.__name__ == "ReviewView"
        await player.press("escape escape")
        assert "1 of 61" in player.text


@synchronous
async def test_only_a_finished_board_is_shown_and_a_deleted_game_stays_deleted(home):
    stock(home, {"status": "lost", "player": "Ann"}, {"player": "Ann"})
    async with playing(OTHER, size=(160, 45)) as player:
        await player.press("right space 4")
        assert ("stays hidden" in player.text, "✹" in player.text) == (True, False)
        await player.press("delete")
        await player.type("enter")
        assert "1 of 3" in player.text
        await player.press("delete")
        await player.type("down enter")
        await player.press("1 4 down")
        assert ("2 of 2" in player.text, player.text.count("✹")) == (True, 10)
        await player.press("delete")
        await player.click_on("Delete all 2 games of Ann")
        assert ("No games yet" in player.text, "Deleted 2 games" in player.text) == (True, True)
        await player.press("5")
        assert "No finished games yet" in player.text
        player.app.session.close()
    assert sql(home, "SELECT count(*) FROM games") == [(0,)]


async def import_until(player, path, words):
    """What the dialog says, which must come to hold these words."""
    player.app.screen.query_one("Input").value = str(path)
    await player.type("enter")
    for _ in range(500):
        if words not in (told := str(player.app.screen.status.content)):
            await asyncio.sleep(0.01)
    assert words in told
    return told


@synchronous
async def test_replays_are_imported_from_inside_and_a_bad_name_is_told(tmp_path):
    (folder := tmp_path / "replays").mkdir()
    (folder / "a.evf").write_bytes(evf(Tape("*.. ... ..*", tape_events("0,1 L 900 0,0 L"))))
    (folder / "b.avf").write_bytes(b"nonsense")
    async with playing(OTHER) as player:
        await player.press("4 i")
        for path, words in ((folder / "c", "c:"), (folder, "1 game added, 1 unreadable")):
            await import_until(player, path, words)
        await player.type("enter")
        assert ("1 of 1" in player.text, "1 game added" in player.text) == (True, True)


@synchronous
async def test_an_import_says_whose_replays_count_only_if_it_found_any(home, tmp_path):
    stock(home, {"player": "Ann"})
    (replay := tmp_path / "a.evf").write_bytes(evf(Tape("*.. ... ..*", tape_events("0,1 L 900 0,0 L"))))
    async with playing(OTHER) as player:
        await player.press("4 i")
        assert "count as yours" in await import_until(player, replay, "1 game added")
        assert "count as yours" not in await import_until(player, tmp_path / "c", "c:")


@synchronous
async def test_progress_is_of_one_player_board_and_span_and_drills_what_costs_most(home):
    def games(player, days, *seconds):
        return [
            {"player": player, "started": days_ago(days + at), "seconds": each}
            for at, each in enumerate(seconds)
        ]

    lost = {"player": "Ann", "status": "lost", "started": days_ago(3)}
    stock(
        home,
        *games("Ann", 1, *range(20, 35)),
        *[lost] * 5,
        *games("Ann", 100, 26, 40),
        *games("Bob", 1, 7, 9),
    )
    sql(home, "UPDATE games SET deal = 'safe' WHERE id = 24")
    async with playing(OTHER) as player:
        await player.press("5")
        for words in (
            "Beginner, no-guess → Ann",
            "last 90 days",
            "20 games",
            "20.00 ▼ 6.00",
            "27.00 ▼ 6.00",
            "75%",
            "5 losses",
        ):
            assert words in " ".join(player.text.split())
        await player.press("full_stop")
        assert "a provable mine" in player.text
        await player.press("home enter")
        assert player.app.tab == "Puzzles"
        await player.press("5 p")
        await player.click_on("Bob")
        assert "Bob ▾" in player.text
        await player.press("right")
        assert all(words in player.text for words in ("Beginner, safe", "9.00", "Too few games"))
        assert ("100%" in player.text, player.app.settings["player"]) == (True, "Bob")
        answers = [
            Answer(time() - at, days_ago(0, None), "one-number", None, True, 1.0, "one-number", 900)
            for at in (90, 60)
        ]
        player.app.store.write(lambda db: db.add_answers(answers))
        await player.pilot.resize_terminal(160, 45)  # For the chart to fit below Bob's mistakes.
        await player.press("3 escape 3")
        assert f"Your rating: {ratings(answers)[-1].rating}" in player.text
        await player.press("5")
        for size in ((3, 2), (30, 8), (200, 50)):
            await player.pilot.resize_terminal(*size)
        await player.press("tab")
        assert player.app.tab == "Games"


@synchronous
async def test_progress_keeps_the_deals_apart_and_plots_a_few_games_by_number_with_no_trend(run, home):
    others = [{"deal": deal, "seconds": 1, "started": days_ago(2)} for deal in ("imported", "no-guess")]
    classic = [{"deal": "safe", "started": days_ago(1)} | it for it in ({"seconds": 30}, {"status": "lost"})]
    stock(home, *others, *classic, {"deal": "fixed", "seconds": 2})
    assert "Beginner safe 2 30.00 30.00 50%" in " ".join(run("stats").out.split())
    async with playing(OTHER, size=(160, 45)) as player:
        await player.press("5")
        for words in ("Beginner, safe", "2 games", "30.00", "50%", "game 1", "Play 20 games"):
            assert words in player.text
        assert "median" not in player.text
        await player.press("left")
        assert ("Beginner, no-guess" in player.text, "1.00" in player.text) == (True, True)


@pytest.mark.parametrize(("width", "cost"), [(132, "3 losses"), (180, "1.50 s each, 3 losses")])
@synchronous
async def test_a_thing_to_work_on_takes_one_line(home, width, cost):
    stock(home, *[{"status": "lost"}] * 3, *[{}] * 3)
    rows = "SELECT id, 'reduced', 2, 0, status = 'lost', 3 FROM games"
    sql(home, f"INSERT OR REPLACE INTO patterns {rows}", "UPDATE times SET pace = 0.4")
    async with playing(OTHER, size=(width, 40)) as player:
        await player.press("5")
        [line] = [line for line in player.text.splitlines() if "reduced pattern" in line]
        assert line.split("│")[1].replace("━", "").split() == f"reduced pattern {cost}".split()


@synchronous
async def test_the_first_page_of_a_newcomers_progress_cuts_no_panel(home):
    stock(home, {"status": "lost"})
    async with playing(OTHER) as player:
        await player.press("5")
        assert "Too few games" in player.text and player.text.count("╭") == player.text.count("╰")


@synchronous
async def test_a_change_is_green_only_if_it_is_for_the_better(home):
    now = [{"seconds": 50, "started": days_ago(1)}] * 19 + [{"seconds": 10, "started": days_ago(1)}]
    stock(home, {"seconds": 20, "started": days_ago(100)}, *now)
    async with playing(OTHER) as player:
        await player.press("5")
        safe = player.view.look.style(player.view.look.palette.safe).color
        inks = {
            part.text.strip(): part.style.color for strip in player.strips for part in strip if part.style
        }
        assert (inks["▼ 10.00"] == safe, inks["▲ 30.00"] == safe) == (True, False)


@pytest.mark.parametrize("glyphs", [Glyphs.RICH, Glyphs.ASCII])
def test_a_chart_puts_each_value_by_its_label_and_its_date_and_an_outlier_flattens_nothing(glyphs):
    look, day = Look("dark", Colours.ANY, glyphs), 86_400
    start = datetime(2026, 1, 1).timestamp()
    points = [(start + at * day, {59: 40.0, 100: 9999.0}.get(at, 60.0 + at % 21)) for at in range(120)]
    drawn = [
        look.spelt(line.plain)
        for line in chart(look, Series(points, best=min), (start, start + 120 * day), 65, 10)
    ]
    best = look.spelt("●")
    [marked] = [line for line in drawn if best in line]
    assert (marked.split()[0], marked.index(best), drawn[0].split()[0]) == (
        "40",
        drawn[-1].index("Mar"),
        "80",
    )
    assert (look.spelt("▲") in drawn[0], drawn[-1].split()) == (True, ["2026", "Feb", "Mar", "Apr"])
    assert ({len(line) for line in drawn[:-1]}, "?" in "".join(drawn)) == ({65}, False)
