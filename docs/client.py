"""Plays a game of Gomoku against boardline. Usage: python3 client.py path/to/boardline"""

import json
import subprocess
import sys
from typing import Any

engine = subprocess.Popen(
    [sys.argv[1], "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
)


def ask(command: str) -> dict[str, Any]:
    """Sends one command, and returns its last reply of each type."""
    assert engine.stdin and engine.stdout
    print(command, file=engine.stdin, flush=True)
    replies = {}
    while (reply := json.loads(engine.stdout.readline()))["type"] != "ok":
        if reply["type"] == "error":
            raise RuntimeError(f"{reply['code']}: {reply['message']}")
        replies[reply["type"]] = reply
    return replies


replies = ask("newgame gomoku size=9 opponent=white level=5 seed=1")
while "result" not in replies:
    first_free_point = ask("legal")["legal"]["moves"][0]
    replies = ask(f"move {first_free_point}")
print("\n".join(ask("board")["board"]["lines"]))
print(replies["result"]["outcome"])
engine.communicate("quit\n")
