"""The package as a whole: its command, its stubs, its docs, and its calls on any arguments."""

import doctest
import json
import os
import pty
import random
import re
import signal
import subprocess
import sys
import sysconfig
import urllib.request
from pathlib import Path

import numpy as np
import pytest

import boardline

COMMAND = Path(sysconfig.get_path("scripts"), "boardline")
DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ["HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME"]:
        monkeypatch.setenv(name, str(tmp_path))


def run(*command, stdin=""):
    return subprocess.run(command, input=stdin, capture_output=True, text=True)


def test_the_stubs_are_true():
    done = run(sys.executable, "-m", "mypy.stubtest", "boardline._native")
    assert done.returncode == 0, done.stdout


def test_the_examples_in_the_docs_run():
    text = "".join(re.findall(r"```pycon\n(.*?)```", (DOCS / "python.md").read_text(), re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert failed == 0 and attempted > 40


def test_the_learner_learns():
    output = run(sys.executable, DOCS / "snake_learn.py").stdout
    first, *_, last = map(float, re.findall(r"([\d.]+) apples", output))
    assert first < 1 and last > 10


def test_numpy_is_imported_only_for_an_array():
    script = "import sys; sys.modules['numpy'] = None; import boardline; g = boardline.Snake()"
    done = run(sys.executable, "-c", f"{script}; print(g.legal_actions()); g.observation()")
    assert done.stdout == "[0, 1, 2, 3]\n" and "ModuleNotFoundError" in done.stderr


@pytest.mark.parametrize("command", [[COMMAND], [sys.executable, "-m", "boardline"]])
def test_the_command_has_the_programs_statuses_and_plays_a_match_with_itself(command):
    assert run(*command, "--version").stdout == f"boardline {boardline.__version__}\n"
    assert run(*command, stdin="isready\n").stdout == "readyok\nok\n"
    failures = [run(*command, "--strict", stdin="move\n"), run(*command, "--nonsense")]
    assert [done.returncode for done in failures] == [1, 2]
    assert not any("Traceback" in done.stderr for done in failures)
    engines = ["--engine", "name=a", "--engine", "name=b"]
    match = run(*command, "match", "gomoku", "--games", "2", "--nodes", "50", "--json", *engines)
    assert match.returncode == 0, match.stderr
    assert len(json.loads(match.stdout)["engines"]) == 2


def test_ctrl_c_ends_the_command_on_a_pipe():
    pipes = {name: subprocess.PIPE for name in ["stdin", "stdout", "stderr"]}
    with subprocess.Popen([COMMAND], text=True, bufsize=1, **pipes) as process:
        process.stdin.write("newgame xiangqi\ngo infinite\n")
        next(line for line in process.stdout if line.startswith("info"))
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (-signal.SIGINT, "")


def test_ctrl_c_at_the_prompt_ends_only_the_search():
    terminal, own = pty.openpty()
    streams = {name: own for name in ["stdin", "stdout", "stderr"]}
    environment = os.environ | {"TERM": "xterm", "LC_ALL": "C.UTF-8"}
    command = ["setsid", "--ctty", "--wait", COMMAND, "xiangqi"]
    with subprocess.Popen(command, env=environment, **streams) as process:
        os.close(own)
        # The prompt turns bracketed paste on whenever it starts to read a line.
        reading = b"\x1b[?2004h"
        for awaited, keys in [
            (reading, b"go infinite\r"),
            (b"depth", b"\x03"),
            (reading, b"quit\r"),
        ]:
            shown = b""
            while awaited not in shown:
                shown += os.read(terminal, 1 << 16)
            os.write(terminal, keys)
        assert process.wait() == 0
    os.close(terminal)


def test_the_command_serves_the_page():
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([COMMAND, "web", "--port", "0"], text=True, **output) as process:
        try:
            address = next(
                url for line in process.stdout for url in re.findall(r"http://\S+", line)
            )
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
                assert b"<html" in page.read()
        finally:
            process.send_signal(signal.SIGINT)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_no_arguments_make_a_call_panic():
    """A panic is no `Exception`, so it would end this test."""
    dice = random.Random(1)
    values = [None, True, -1, 0, 1, 2, 3, 5, 255, 2**63, -(2**200), 1.5, float("nan"), [], (2, 2)]
    values += ["", " ", "\0", "\ud800", "h2e2", "h9g7", "7,7", "25,25", "pass", "swap", "u", "wxf"]
    values += ["declare:0", "offer:1,1", "red", "pgn", "svg", "xqf", "sgf", "!", "Result", "1-0"]
    values += [
        b"",
        b"XQ\x12" + bytes(2000),
        np.int8(2),
        np.zeros((2, 0)),
        np.ones(2, ">i8"),
        [0, 1],
    ]
    keywords = "size win rule length head seed obstacles fen flip only level append opponent"
    makers = [boardline.Snake, boardline.Gomoku, boardline.Xiangqi, boardline.Record]
    makers += [boardline.Searcher, boardline.read, lambda **k: boardline.Batch("gomoku", 2, **k)]
    things = [boardline.Gomoku(opening="yamaguchi"), boardline.Engine(), boardline.Xiangqi()]
    things += [boardline.Snake(), boardline.Xiangqi("9/9/9/9/9/9/9/9/9/A8 w", rule="free")]
    things += [boardline.Batch(name, 2) for name in ["snake", "xiangqi"]]
    answered = 0
    for _ in range(60_000):
        thing = dice.choice(things)
        name = dice.choice([name for name in dir(thing) if name[0] != "_"] + ["__reduce__"])
        arguments = [dice.choice(dice.choice([values, values, things])) for _ in range(2)]
        options = (
            {dice.choice(keywords.split()): dice.choice(values)} if dice.random() < 0.2 else {}
        )
        if name in ("best_move", "analyse", "solve"):
            options["nodes"] = 20
        if name in ("perft", "save"):
            continue
        try:
            call = dice.choice(makers) if dice.random() < 0.1 else getattr(thing, name)
            result = call(*arguments[: dice.randrange(3)], **options) if callable(call) else call
        except (ValueError, TypeError, IndexError, RuntimeError):
            continue
        answered += 1
        if type(result).__module__ == "boardline" and dice.random() < 0.2:
            things.append(result)
            del things[7:-30]
    assert answered > 10_000
