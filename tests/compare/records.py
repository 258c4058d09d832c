"""Times the reading of collections, by CPU time. Linux only.

Usage: python3 tests/compare/records.py target/release/boardline FOLDER

FOLDER holds PGN files of one game each, such as those of
github.com/Yvonne761/Chinese-Chess-Practical-Dataset.
"""

import argparse
import os
import subprocess
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

TAGS = 8_000_000


@dataclass
class Run:
    seconds: float
    mib: float
    errors: int

    def __str__(self) -> str:
        return f"{self.seconds:7.2f} s of CPU, {self.mib:4.0f} MiB, {self.errors} errors"


def run(program: str, commands: Iterable[str], scratch: Path) -> Run:
    script, replies = scratch / "script", scratch / "replies"
    with script.open("w") as file:
        file.writelines(f"{command}\n" for command in commands)
    with script.open("rb") as stdin, replies.open("wb") as stdout:
        process = subprocess.Popen([program], stdin=stdin, stdout=stdout)
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, status
    with replies.open("rb") as lines:
        errors = sum(line.startswith(b"error ") for line in lines)
    return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, errors)


def join(files: list[Path], joined: Path) -> Path:
    with joined.open("wb") as out:
        out.writelines(file.read_bytes() + b"\n" for file in files)
    return joined


def loads(collection: Path, games: int) -> Iterable[str]:
    return (f'load "{collection}" game={game + 1}' for game in range(games))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boardline")
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    files = sorted(args.folder.rglob("*.pgn"))

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for games in (5_000, 10_000):
            collection = join(files[:games], scratch / "some.pgn")
            ours = run(args.boardline, loads(collection, games), scratch)
            print(f"load each of {games} games: {ours}")

        tags = scratch / "tags.pgn"
        with tags.open("w") as file:
            file.write('[A "a"]\n')
            file.writelines('[B "b"]\n' for _ in range(TAGS))
        print(f"{TAGS} tags: {run(args.boardline, loads(tags, 1), scratch)}")


if __name__ == "__main__":
    main()
