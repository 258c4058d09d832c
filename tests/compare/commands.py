"""Times every command, as text and as JSON, on a small and a large game of each kind.

Usage: python3 tests/compare/commands.py target/release/boardline

It prints microseconds of CPU time for each, the slowest first. A command that changes the game is
timed together with those that change it back.
"""

import argparse
import json
import resource
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

# Repeats grow tenfold until a run takes this long.
ENOUGH_SECONDS = 0.03
GAMES = {
    "snake small": "newgame snake seed=1\nauto 10",
    "snake large": "newgame snake size=40 pilot=path seed=1\nauto 20000",
    "gomoku small": "newgame gomoku rule=renju seed=1 clock=9999\nauto 10 random",
    "gomoku large": "newgame gomoku size=26 win=12 seed=1 clock=9999\nauto 500 random",
    "xiangqi small": "newgame xiangqi seed=1 clock=9999\nauto 10 random",
    "xiangqi large": "newgame xiangqi seed=1 clock=9999\nauto 250 random",
}
# `{move}` is legal, `{game}` is the game's line, and `{save}` the text of the file `game.txt`.
CASES = {
    "newgame": "new{game}",
    "move": "move {move}\nundo",
    "place": "place {move}\nundo",
    "auto": "auto depth 1\nundo",
    "go": "go depth 1",
    "undo": "undo all\nredo all",
    "redo": "undo\nredo",
    "resign": "resign\nundo",
    "draw": "draw\nundo",
    "clocks": "clocks 900000 900000",
    "forfeit": "forfeit black\nundo",
    "position": "position startpos",
    "goto": "goto start\ngoto end",
    "variation": "variation {move}\ndelete",
    "try": "try {move}\ndelete",
    "delete": "variation {move}\ndelete",
    "comment": "comment One\ncomment Two",
    "mark": "mark !",
    "tag": "tag Event Club",
    "use": "use other\nuse main",
    "review": "review depth 1",
    "solve": "solve nodes 100",
    "perft": "perft 1",
    "expect": "expect state status=playing",
    "set": "set multipv 1",
    "setoption": "setoption name multipv value 1",
    "save": "save copy.txt",
    "load": "load game.txt",
    "list": "list game.txt",
    "export": "export native",
    "import": "import {save}",
}


def run(program: list[str], script: str, folder: Path) -> tuple[float, str]:
    """The seconds of CPU time, and the replies. They are empty if a command was refused."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    started = spent()
    done = subprocess.run(
        [*program, "--strict"],
        input=script,
        cwd=folder,
        env={"BOARDLINE_HOME": str(folder)},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    return spent() - started, done.stdout if done.returncode == 0 else ""


def micros(program: list[str], setup: str, case: str, folder: Path) -> float | None:
    """`None` if the command is not for this game."""
    first, replies = run(program, setup + case, folder)
    repeats = 10
    while replies:
        seconds, replies = run(program, setup + case * (repeats + 1), folder)
        if replies and seconds - first > max(ENOUGH_SECONDS, first):
            return (seconds - first) / repeats * 1e6
        repeats *= 10
    return None


def timings(path: str, folder: Path) -> Iterator[tuple[float, float, str]]:
    for name, start in GAMES.items():
        setup = f"{start}\nsave game.txt\n"
        _, replies = run([path], setup + "go random\nhello\n", folder)
        lines = {line.split()[0]: line for line in replies.splitlines()}
        facts = {
            "game": lines["game"],
            "move": lines["bestmove"].split()[1],
            "save": json.dumps((folder / "game.txt").read_text()),
        }
        for command in sorted(set(lines["commands"].split()[1:]) - {"quit"}):
            case = CASES.get(command, command).format(**facts) + "\n"
            text = micros([path], setup, case, folder)
            as_json = micros([path, "--json"], setup, case, folder)
            if text and as_json:
                yield text, as_json, f"{command}, {name}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boardline", type=Path)
    path = str(parser.parse_args().boardline.resolve())
    with tempfile.TemporaryDirectory() as folder:
        rows = sorted(timings(path, Path(folder)), reverse=True)
    print(f"{'text':>10} {'JSON':>10}")
    for text, as_json, name in rows:
        print(f"{text:10.1f} {as_json:10.1f}  {name}")


if __name__ == "__main__":
    main()
