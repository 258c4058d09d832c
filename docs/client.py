"""A client of boardline, and a game of Gomoku. Usage: python3 client.py [path/to/boardline]"""

import json
import re
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

Reply = dict[str, Any]

# The spaces that boardline skips: Unicode's, and two invisible marks.
SPACE = r"[^\S\x1c-\x1f]|[\ufeff\u200b]"
# A blank line or a comment, which gets no reply.
SILENT = re.compile(rf"(?:{SPACE})*(?:#.*)?")


def quote(text: str) -> str:
    """One line of text as a word of a command: a tag's value, a label or a path.

    Only `comment` and `import` take several lines, and their text goes through json.dumps instead.
    """
    return '"' + text.replace('"', '""') + '"'


class Engine:
    """A boardline process."""

    def __init__(self, program: str = "boardline") -> None:
        self.process = subprocess.Popen(
            [program, "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        # The engine stops reading while its replies wait to be read, so one thread cannot do both.
        self.writer = ThreadPoolExecutor(max_workers=1)

    def ask(self, command: str) -> list[Reply]:
        """Sends one command, and returns its replies in order, without the closing one."""
        return self.ask_all([command])[0]

    def ask_all(self, commands: Sequence[str]) -> list[list[Reply]]:
        """As `ask` for each command, in one round trip. All run, even after an error."""
        for command in commands:
            if "\n" in command or "\r" in command:
                advice = "give the text of comment or import through json.dumps"
                raise ValueError(f"a command is one line; {advice}: {command!r}")
        sent = [command for command in commands if not SILENT.fullmatch(command)]
        writing = self.writer.submit(self.write, "".join(f"{line}\n" for line in sent).encode())
        answers = [
            [{"type": "ok"}] if SILENT.fullmatch(command) else self.read_answer()
            for command in commands
        ]
        writing.result()
        for *_, closing in answers:
            if closing["type"] == "error":
                raise RuntimeError(f"{closing['code']}: {closing['message']}")
        return [answer[:-1] for answer in answers]

    def write(self, lines: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(lines)
        self.process.stdin.flush()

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
        self.writer.shutdown()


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
