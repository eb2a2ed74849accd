"""Play an installed `minewise` command, typed and full screen, and show it a screenshot."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pexpect

ONE_MINE = "3x3:200"
SCREENSHOT = Path(__file__).parents[1] / "tests" / "cases" / "screenshot.png"


def play(command: str, arguments: list[str], prompt: str, keys: str, leave: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"MINEWISE_HOME": folder, "TERM": "xterm-256color"}
        game = pexpect.spawn(
            command, [*arguments, "--board", ONE_MINE], cwd=folder, env=env, dimensions=(24, 80)
        )
        game.expect(prompt)
        game.send(keys)
        game.expect("You win")
        game.send(leave)
        game.expect(pexpect.EOF)
        if game.wait():
            sys.exit(f"minewise {arguments[0]} ended with status {game.exitstatus}")


play(sys.argv[1], ["classic"], "coordinates", "2 0\r", "")
play(sys.argv[1], ["play"], "Quit", "sa ", "q")
lessons = subprocess.run([sys.argv[1], "learn", "--list"], capture_output=True, text=True, check=True)
if "Chains" not in lessons.stdout:
    sys.exit("the lessons are not in the package")
answer = subprocess.run([sys.argv[1], "analyse", SCREENSHOT], capture_output=True, text=True, check=True)
if not answer.stdout.startswith("It is not a guess. D1 is safe"):
    sys.exit(f"the screenshot was misread: {answer.stdout}")
print(f"{sys.argv[1]} plays, and reads a screenshot.")
