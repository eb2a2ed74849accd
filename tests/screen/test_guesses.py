"""Fair and strict guesses, full screen."""

from minewise import best_move
from minewise.dealing.deals import Deal
from minewise.dealing.guesses import FORGIVEN, Guesses
from minewise.rules.size import Size
from minewise.session.setup import Setup
from tests.helpers.pilot import playing, synchronous


@synchronous
async def test_a_forgiven_guess_is_told_and_counted_and_games_shows_the_rule():
    async with playing(Setup(Size(5, 7, 9), Deal.OPENING, 4, guesses=Guesses.FAIR), size=(120, 30)) as player:
        await player.click((0, 0))
        while not player.game.forgiven:
            await player.click(best_move(player.game.position))
        assert FORGIVEN in player.words
        assert "Guesses forgiven 1" in player.words
        await player.press("4")
        assert "7x5/9 fair playing" in player.words.replace("5x7", "7x5")


@synchronous
async def test_choosing_fair_guesses_deals_a_classic_board_and_is_remembered():
    async with playing(Setup(Size(5, 7, 9), Deal.NO_GUESS)) as player:
        await player.press("n")
        await player.type("down down down down right")
        assert "Fair: a good guess that you had to make is safe." in player.words
        await player.type("enter")
        await player.press("f2")
        assert player.app.session.record.category[1:] == ("opening", "fair")
        assert player.app.settings["guesses"] == "fair"
