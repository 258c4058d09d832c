"""The Windows build that BOARDLINE_EXE names, under Wine. `.ci/systems` makes it."""

import itertools
import json
import os
import subprocess

import pytest

COMMAND = ["wine", os.environ["BOARDLINE_EXE"]]


@pytest.fixture
def run(tmp_path):
    def run(*arguments, lines=()):
        # Windows programs end their lines so.
        script = "".join(f"{line}\r\n" for line in lines).encode()
        done = subprocess.run(
            [*COMMAND, *arguments], input=script, stdout=subprocess.PIPE, cwd=tmp_path, timeout=300
        )
        assert done.returncode == 0, done.stdout
        return done.stdout.decode()

    return run


@pytest.fixture
def ask(run):
    def ask(kind, *lines):
        replies = map(json.loads, run("--json", "--strict", lines=lines).splitlines())
        return [reply for reply in replies if reply["type"] == kind]

    return ask


@pytest.mark.parametrize("game", ["snake size=6", "gomoku size=9 level=5", "xiangqi level=4"])
def test_a_whole_game_is_played_saved_and_loaded(game, ask):
    path = r'".\对局 1.save"'
    [played] = ask("state", f"newgame {game} seed=1", "auto all", f"save {path}", "state")
    assert played["status"] == "over" and played["moves"] > 8
    [loaded] = ask("state", f"load {path}", f"save {path}", f"load {path}", "state")
    assert (loaded["status"], loaded["cells"]) == ("over", played["cells"])


@pytest.mark.parametrize("game", ["gomoku", "xiangqi"])
def test_two_threads_search_within_the_stack(game, ask):
    lines = [f"newgame {game} level=4 seed=1", "auto 6", "set threads 2", "go nodes 60000"]
    assert len(ask("bestmove", *lines)) == 1


def test_a_gomocup_game_is_won(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(COMMAND, cwd=tmp_path, text=True, **pipes) as brain:

        def tell(line):
            print(line, end="\r\n", file=brain.stdin, flush=True)

        def move_after(line):
            tell(line)
            answer = next(line for line in brain.stdout if not line.startswith("MESSAGE"))
            return tuple(map(int, answer.split(",")))

        tell("START 15")
        assert brain.stdout.readline().strip() == "OK"
        tell("INFO timeout_turn 300")
        stones = {move_after("BEGIN")}
        for column in range(0, 15, 2):
            stones.add(move_after(f"TURN {column},0"))
            if has_five(stones):
                break
        tell("END")
        assert has_five(stones) and brain.wait(timeout=60) == 0


def has_five(stones):
    lines = itertools.product(stones, [(1, 0), (0, 1), (1, 1), (1, -1)])
    return any({(x + i * dx, y + i * dy) for i in range(5)} <= stones for (x, y), (dx, dy) in lines)
