"""The examples under docs/, run on the binary that BOARDLINE names."""

import json
import os
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest

BOARDLINE = str(Path(os.environ["BOARDLINE"]).resolve())
DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(autouse=True)
def importable_examples(monkeypatch):
    monkeypatch.syspath_prepend(DOCS)


def output_of(*command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, **options).stdout


def test_the_client_sees_both_sides_moves():
    lines = output_of(sys.executable, DOCS / "client.py", BOARDLINE).splitlines()
    assert [line.split()[0] for line in lines[:10]] == ["black", "white"] * 5
    assert lines[-1] == "white-wins"


def test_the_client_keeps_step_after_an_error():
    from client import Engine

    engine = Engine(BOARDLINE)
    with pytest.raises(RuntimeError, match="no-game"):
        engine.ask_all(["move u", "hello"])
    assert engine.ask("isready") == [{"type": "readyok"}]
    engine.close()


@pytest.fixture
def engine():
    from client import Engine

    engine = Engine(BOARDLINE)
    # A hang then ends in the client's EOFError.
    watchdog = threading.Timer(120, engine.process.kill)
    watchdog.start()
    engine.ask("newgame xiangqi")
    yield engine
    watchdog.cancel()
    engine.close()


def test_the_client_sends_and_reads_more_than_a_pipe_holds(engine):
    position = "position startpos moves" + " h0g2 h9g7 g2h0 g7h9" * 100
    answers = engine.ask_all([position, "tree"] * 100)
    assert [len(nodes) for nodes in answers[1::2]] == [401] * 100


@pytest.mark.parametrize("line", ["", " \t", "# note", "  #", "\u3000\ufeff\u200b\x85# note"])
def test_the_client_waits_for_no_reply_to_a_comment(engine, line):
    assert engine.ask(line) == []
    assert engine.ask_all([line, "isready # note", line]) == [[], [{"type": "readyok"}], []]


@pytest.mark.parametrize("text", ["one\ntwo", "one\rtwo", "one\r\n", "\ud800"])
def test_the_client_refuses_what_is_not_one_line_and_keeps_step(engine, text):
    with pytest.raises(ValueError):
        engine.ask_all(["move h2e2", f"comment {text}"])
    assert engine.ask("history")[0]["moves"] == []


def test_the_client_carries_any_text_as_a_json_string(engine):
    text = "one\r\ntwo\u2028\x85 # \u68cb"
    engine.ask(f"comment {json.dumps(text, ensure_ascii=False)}")
    assert engine.ask("tree")[0]["comment"] == text
    with pytest.raises(RuntimeError, match="unknown-command"):
        engine.ask("\x1c")


def test_the_client_quotes_tags_labels_and_paths(engine, tmp_path):
    from client import quote

    text = '\u8bb8 "a" \\n #b'
    path = tmp_path / "\u8bb8 #1.txt"
    engine.ask_all([f"tag Red {quote(text)}", f"label e2 {quote(text)}"])
    engine.ask(f"save {quote(str(path))}")
    assert path.exists()
    assert [tag["value"] for tag in engine.ask("tags") if tag["name"] == "Red"] == [text]
    assert engine.ask("state")[0]["labels"][0]["text"] == text


def test_the_bot_plays_a_match():
    engines = ["--engine", sys.executable, DOCS / "snake_bot.py", "--engine", "option.pilot=path"]
    summary = json.loads(output_of(BOARDLINE, "match", "snake", "--games", "3", "--json", *engines))
    assert summary["engines"][0]["losses_by"] == {"score": 3}
    assert summary["engines"][0]["mean_score"] > 5


def test_gnu_parallel_shares_a_match(tmp_path):
    blocks = re.findall(r"```sh\n(.*?)```", (DOCS / "matches.md").read_text(), re.DOTALL)
    [example] = [block for block in blocks if block.startswith("parallel ")]
    for name in ["boardline", "new", "old"]:
        (tmp_path / name).symlink_to(BOARDLINE)
    path = os.pathsep.join([str(tmp_path), os.environ["PATH"]])
    # The example as it stands, but for the length of its searches.
    script = example.replace("--nodes 20000", "--nodes 20")
    env = {**os.environ, "PATH": path, "HOME": str(tmp_path)}
    summary = output_of("sh", "-ec", script, cwd=tmp_path, env=env)
    assert "Games  600:" in summary and "Not all" not in summary
