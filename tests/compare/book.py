"""Times `set book`, `book` and `find`, by CPU time. Linux only.

Usage: python3 tests/compare/book.py target/release/boardline FOLDER [--peer OTHER] [--growth]

FOLDER holds Xiangqi PGN files of one game each, such as those of
github.com/Yvonne761/Chinese-Chess-Practical-Dataset.
"""

import argparse
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from records import join, run

RUNS = 5
FILTERS = [
    "",
    "player=许银川",
    "event=全国 since=1990 result=draw",
    "text=nowhere",
    "code=C",
]
XIANGQI = "xiangqi", ["", "h2e2", "b2e2 b9c7", "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5"]
GOMOKU = "gomoku size=15", ["", "h8", "h8 i9 g9"]
# About as many games, and as long, as the dataset has without its copies.
GAMES = 30_000
PLIES = 84


class Engine:
    def __init__(self, program: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([program], stdin=pipe, stdout=pipe, encoding="utf-8")

    def ask(self, command: str) -> list[str]:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        replies: list[str] = []
        for line in self.process.stdout:
            assert not line.startswith("error "), line
            if line == "ok\n":
                break
            replies.append(line)
        return replies

    def cpu_ms(self) -> float:
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6

    def time(self, command: str) -> float:
        times = []
        for _ in range(RUNS):
            before = self.cpu_ms()
            self.ask(command)
            # A thread's time is brought up to date when it stops running.
            self.ask("isready")
            times.append(self.cpu_ms() - before)
        return statistics.median(times)


def time_building(programs: list[str], path: Path, scratch: Path) -> None:
    rounds = [[run(it, [f'set book "{path}"'], scratch) for it in programs] for _ in range(RUNS)]
    by_program = zip(*rounds, strict=True)
    ours, *peers = (sorted(runs, key=lambda it: it.seconds)[RUNS // 2] for runs in by_program)
    print(f"set book, {'a folder' if path.is_dir() else 'one file'}: {ours}")
    for peer in peers:
        print(f"  the peer: {peer}; ours takes {ours.seconds / peer.seconds:.2f} of its time")


def time_queries(program: str, book: Path, game: str, lines: list[str]) -> None:
    engine = Engine(program)
    engine.ask(f"newgame {game}")
    engine.ask(f'set book "{book}"')
    for line in lines:
        engine.ask(f"position startpos moves {line}")
        found = engine.ask("find count=0")[0].strip()
        commands = [f"{it} {part}" for it in ("book", "find", "find material") for part in FILTERS]
        times = {command.strip(): engine.time(command) for command in commands}
        slowest = max(times, key=lambda command: times[command])
        print(
            f"  after [{line}], {found}: book {times['book']:.2f} ms, find {times['find']:.2f} ms;"
            f" the slowest is {slowest}, {times[slowest]:.2f} ms"
        )
    engine.process.communicate()


def random_games(game: str, count: int, export: str) -> Iterator[str]:
    for seed in range(count):
        yield f"newgame {game} seed={seed}"
        yield f"auto {PLIES} random"
        yield f"tag Black Player {seed % 5000}"
        yield f"tag Result {('1-0', '0-1', '1/2-1/2')[seed % 3]}"
        yield f"export {export}"


def generate(program: str, game: str, count: int, export: str, scratch: Path) -> Path:
    """A collection of different games, taken from the blocks that `export` gives."""
    run(program, random_games(game, count, export), scratch)
    collection = scratch / "random"
    with (scratch / "replies").open("rb") as replies, collection.open("wb") as out:
        for line in replies:
            if line.startswith(b"export "):
                out.writelines(next(replies) for _ in range(int(line.split()[1])))
                out.write(b"\n")
    return collection


def time_growth(program: str, game: str, lines: list[str], export: str, scratch: Path) -> None:
    for count in GAMES, 10 * GAMES:
        collection = generate(program, game, count, export, scratch)
        book = run(program, [f'set book "{collection}"'], scratch)
        each = f"{book.seconds * 1e6 / count:.1f} µs and {book.mib * 1024 / count:.1f} KiB each"
        print(f"{count} random games of {game}: {book}; {each}")
        time_queries(program, collection, game, lines[:2])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boardline")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--peer", help="another build, whose `set book` is timed in turn")
    parser.add_argument("--growth", action="store_true", help="also time ten times as many games")
    args = parser.parse_args()
    programs = [args.boardline] + ([args.peer] if args.peer else [])

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        joined = join(sorted(args.folder.rglob("*.pgn")), scratch / "all.pgn")
        time_building(programs, joined, scratch)
        time_building(programs, args.folder, scratch)
        time_queries(args.boardline, args.folder, *XIANGQI)
        if args.growth:
            time_growth(args.boardline, *XIANGQI, "pgn-chinese", scratch)
            time_growth(args.boardline, *GOMOKU, "sgf", scratch)


if __name__ == "__main__":
    main()
