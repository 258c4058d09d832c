"""A client of boardline, and a game of Gomoku. Usage: python3 client.py [path/to/boardline]"""

import json
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

Reply = dict[str, Any]

# So many short commands fit in a pipe, so sending them never waits for us to read their replies.
BATCH = 128


class Engine:
    """A boardline process."""

    def __init__(self, program: str = "boardline") -> None:
        self.process = subprocess.Popen(
            [program, "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )

    def ask(self, command: str) -> list[Reply]:
        """Sends one command, and returns its replies in order, without the closing one."""
        return self.ask_all([command])[0]

    def ask_all(self, commands: Sequence[str]) -> list[list[Reply]]:
        """As `ask` for each command, in far fewer round trips."""
        assert self.process.stdin
        answers: list[list[Reply]] = []
        for start in range(0, len(commands), BATCH):
            batch = commands[start : start + BATCH]
            print("\n".join(batch), file=self.process.stdin, flush=True)
            answers += [self.read_answer() for _ in batch]
        for *_, closing in answers:
            if closing["type"] == "error":
                raise RuntimeError(f"{closing['code']}: {closing['message']}")
        return [answer[:-1] for answer in answers]

    def read_answer(self) -> list[Reply]:
        assert self.process.stdout
        replies = []
        for line in self.process.stdout:
            replies.append(json.loads(line))
            if replies[-1]["type"] in ("ok", "error"):
                return replies
        raise EOFError("boardline has ended")

    def close(self) -> None:
        if self.process.returncode is None:
            self.process.communicate()


def main() -> None:
    engine = Engine(*sys.argv[1:])
    replies = engine.ask("newgame gomoku size=9 opponent=white level=5 seed=1")
    while replies[-1]["type"] != "result":
        first_free_point = engine.ask("legal")[0]["moves"][0]
        replies = engine.ask(f"move {first_free_point}")
        for reply in replies:
            if reply["type"] == "played":
                print(reply["by"], reply["move"])
    print("\n".join(engine.ask("board")[0]["lines"]))
    print(replies[-1]["outcome"])
    engine.close()


if __name__ == "__main__":
    main()
