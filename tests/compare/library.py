"""Times the study of a huge Renju library, by CPU time. Linux only.

Usage: python3 tests/compare/library.py target/release/boardline [LIBRARY.lib]

Without a library it makes one, in the shape of those that prove an opening: Black has one move, and
White a few, or every move on the board. Each of White's choices has a verdict as its label.
"""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

SIDE = 15
HEADER = b"\xffRenLib\xff\x03\x00".ljust(20, b"\xff")
SIBLING, NO_CHILD, EXTENDED = 0x80, 0x40, 0x01
# The extension that announces a label, and the label.
VERDICTS = [b"\0\x01a\0", b"\0\x01c\0", b"\0\x01W13\0", b"\0\x01W7\0\0"]
MAX_NODES = 32_000_000
SAMPLES = 400


def byte(row: int, col: int) -> int:
    return 16 * row + col + 1


# From the centre outwards.
CELLS = sorted(
    ((row, col) for row in range(SIDE) for col in range(SIDE)),
    key=lambda cell: (cell[0] - 7) ** 2 + (cell[1] - 7) ** 2,
)
POINTS = [byte(*cell) for cell in CELLS]
# No five points in a line hold four of one colour's, so play on these breaks no rule of Renju.
OWN = [[byte(r, c) for r, c in CELLS if (2 * r + c + 3) % 4 // 2 == side] for side in (0, 1)]


class Generator:
    """A line's last move may be anywhere, even on a forbidden point, and so may one of White's."""

    def __init__(self) -> None:
        self.dice = random.Random(1)
        self.taken = bytearray(256)
        self.out = bytearray(HEADER)

    def near_centre(self, points: list[int], count: int, ply: int) -> list[int]:
        reach = min(len(points), 2 * count + ply + 8)
        chosen: set[int] = set()
        while len(chosen) < count:
            point = points[int(self.dice.random() * reach)]
            if not self.taken[point]:
                chosen.add(point)
        return sorted(chosen)

    def choose(self, nodes: int, ply: int, has_strayed: bool) -> list[int]:
        if nodes == 1:
            return self.near_centre(POINTS, 1, ply)
        if ply % 2 == 0:
            return self.near_centre(OWN[0], 1, ply)
        if 400 < nodes < 1200 and not has_strayed and self.dice.random() < 0.3:
            return [point for point in sorted(POINTS) if not self.taken[point]]
        return self.near_centre(OWN[1], min(nodes, self.dice.randint(2, 6)), ply)

    def grow(self, nodes: int, ply: int, has_strayed: bool) -> None:
        """Writes so many nodes below a position."""
        moves = self.choose(nodes, ply, has_strayed)
        spare = nodes - len(moves)
        cuts = sorted(int(self.dice.random() * (spare + 1)) for _ in moves[1:])
        for point, start, end in zip(moves, [0, *cuts], [*cuts, spare], strict=True):
            flags = SIBLING * (point != moves[-1]) | NO_CHILD * (start == end)
            if len(moves) > 1:
                self.out += bytes([point, flags | EXTENDED]) + self.dice.choice(VERDICTS)
            else:
                self.out += bytes([point, flags])
            if start < end:
                self.taken[point] = 1
                self.grow(end - start, ply + 1, has_strayed or len(moves) > 6)
                self.taken[point] = 0


def generate(path: Path, nodes: int) -> None:
    generator = Generator()
    generator.grow(nodes, 0, False)
    path.write_bytes(generator.out)


class Engine:
    def __init__(self, program: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([program], stdin=pipe, stdout=pipe, encoding="utf-8")
        self.replies: list[str] = []

    def seconds(self) -> float:
        """The CPU time of all its threads. Linux numbers a process's clock so."""
        return time.clock_gettime((~self.process.pid << 3) | 2)

    def peak_mib(self) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) // 1024

    def run(self, command: str) -> float:
        assert self.process.stdin and self.process.stdout
        before = self.seconds()
        print(command, file=self.process.stdin, flush=True)
        self.replies = []
        for line in self.process.stdout:
            self.replies.append(line.rstrip())
            if line.startswith(("ok", "error")):
                break
        return self.seconds() - before

    def report(self, name: str, command: str) -> None:
        seconds = self.run(command)
        print(f"{name:24} {seconds:7.2f} s, {self.peak_mib():4} MiB: {self.replies[-1]}")

    def close(self) -> None:
        self.process.communicate()


def field(reply: str, key: str) -> str:
    return reply.split(f" {key}=")[1].split()[0]


def places(engine: Engine, dice: random.Random) -> Iterable[int]:
    """The nodes of lines from the start, in which a move is as likely as it has lines."""
    while True:
        node = 0
        while True:
            yield node
            engine.run(f"goto node={node}")
            engine.run("next")
            moves = engine.replies[:-1]
            if not moves:
                break
            move = dice.choices(moves, [int(field(it, "lines")) for it in moves])[0]
            node = int(field(move, "node"))


def study(engine: Engine) -> None:
    dice = random.Random(2)
    times: dict[str, list[float]] = {}

    def note(name: str, command: str) -> None:
        times.setdefault(name, []).append(engine.run(command))

    for _, node in zip(range(SAMPLES), places(engine, dice), strict=False):
        note("goto", f"goto node={node}")
        note("next", "next")
        note("state", "state")
        note("tree node= depth=2", f"tree node={node} depth=2")
        note("label", "label a1 x")
        engine.run("label a1")
        engine.run("legal")
        if legal := engine.replies[0].split()[1:-1]:
            note("move", f"move {dice.choice(legal)}")
            engine.run("goto -1")
            note("next, after an edit", "next")
    for name, seconds in times.items():
        median, worst = statistics.median(seconds) * 1000, max(seconds) * 1000
        print(f"{name:24} {median:7.3f} ms; at most {worst:.2f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boardline")
    parser.add_argument("library", type=Path, nargs="?")
    parser.add_argument("--nodes", type=int, default=11_000_000)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        library = Path(name) / "theory.lib"
        if args.library:
            shutil.copyfile(args.library, library)
        else:
            generate(library, args.nodes)
        engine = Engine(args.boardline)
        engine.report(f"load, {os.path.getsize(library) / 1e6:.0f} MB", f'load "{library}"')
        print("\n".join(f"    {reply}" for reply in engine.replies[:3]))
        study(engine)
        engine.report("save over it", f'save "{library}"')
        engine.run("label a1 x")
        engine.report("save again", f'save "{library}"')
        engine.report("save a copy", f'save "{library.with_stem("copy")}"')
        engine.report("transform", "transform rotate")
        engine.close()

        library.write_bytes(HEADER + bytes([byte(7, 7), 0]) * (MAX_NODES + 1))
        engine = Engine(args.boardline)
        engine.report("refuse one too large", f'load "{library}"')
        engine.close()


if __name__ == "__main__":
    main()
