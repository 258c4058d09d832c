"""Times boardline beside Fairy-Stockfish and cat, in one run. Linux only: it reads /proc.

Usage: python3 tests/compare/speed.py target/release/boardline path/to/fairy-stockfish
"""

import argparse
import re
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO

PERFT_5 = 133_312_995
BULK_COMMANDS = 1_000_000
ROUND_TRIPS = 20_000
BATCH_GAMES = 256
BATCH_STEPS = 1_000
IDLE_GAMES = 4_000


class Program:
    """A child process, spoken to a line at a time."""

    def __init__(self, path: str) -> None:
        self.process = subprocess.Popen([path], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self.input: IO[bytes] = self.process.stdin
        self.output: IO[bytes] = self.process.stdout

    def ask(self, line: bytes, last: bytes) -> bytes:
        """Sends a line, and reads up to the reply that starts with `last`."""
        self.input.write(line)
        self.input.flush()
        while not (reply := self.output.readline()).startswith(last):
            if not reply:
                raise EOFError(f"no reply to {line!r}")
        return reply

    def resident_kib(self) -> int:
        found = re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())
        assert found
        return int(found[1])

    def close(self) -> None:
        self.input.close()
        self.process.wait()


def perft(path: str, setup: list[tuple[bytes, bytes]], command: bytes, last: bytes) -> float:
    program = Program(path)
    for line, reply in setup:
        program.ask(line, reply)
    started = time.perf_counter()
    answer = program.ask(command, last)
    seconds = time.perf_counter() - started
    program.close()
    assert str(PERFT_5).encode() in answer, answer
    return PERFT_5 / seconds


def cpu_time_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def piped(path: str, script: bytes) -> float:
    """Seconds of CPU time, user and system, to run a script from a file into a pipe."""
    with tempfile.TemporaryFile() as file:
        file.write(script)
        file.seek(0)
        started = cpu_time_of_children()
        output = subprocess.run([path], stdin=file, stdout=subprocess.PIPE, check=True).stdout
        seconds = cpu_time_of_children() - started
    assert b"\nerror " not in output
    return seconds


def bulk(path: str, setup: bytes, pair: bytes) -> float:
    """Commands a second of CPU time, without the time to start."""
    return BULK_COMMANDS / (piped(path, setup + pair * (BULK_COMMANDS // 2)) - piped(path, setup))


def batch_script(path: str) -> tuple[bytes, bytes]:
    """A script that starts many games of Snake, and one that gives each a step in turn. The steps
    are the greedy pilot's, and a game that ends is started again."""
    program = Program(path)
    games = []
    for number in range(BATCH_GAMES):
        lines: list[bytes] = []
        while len(lines) <= BATCH_STEPS:
            seed = number + BATCH_GAMES * len(lines)
            lines.append(b"newgame snake size=10 pilot=greedy seed=%d\n" % seed)
            history = program.ask(lines[-1] + b"auto all\nhistory\n", b"history")
            lines += [b"move %s\n" % step for step in history.split()[1:]]
        games.append([b"use g%d\n%s" % (number, line) for line in lines[: BATCH_STEPS + 1]])
    program.close()
    setup, *rounds = (b"".join(lines) for lines in zip(*games, strict=True))
    return b"set observe on\n" + setup, b"".join(rounds)


def batch(path: str, setup: bytes, steps: bytes) -> float:
    """Steps a second of CPU time, without the time to start."""
    return BATCH_GAMES * BATCH_STEPS / (piped(path, setup + steps) - piped(path, setup))


def idle_game(path: str, game: bytes, move: bytes) -> float:
    """The KiB that each further game adds, after one move."""
    program = Program(path)
    resident = []
    for number in range(IDLE_GAMES + 1):
        program.ask(b"use g%d\nnewgame %s\nmove %s\nisready\n" % (number, game, move), b"readyok")
        if number in (0, IDLE_GAMES):
            resident.append(program.resident_kib())
    program.close()
    return (resident[1] - resident[0]) / IDLE_GAMES


def lock_step(path: str, last: bytes | None) -> float:
    """Round trips a second. Without `last`, the reply is the line itself."""
    program = Program(path)
    program.ask(b"newgame gomoku\n", last or b"newgame")
    started = time.perf_counter()
    for _ in range(ROUND_TRIPS // 2):
        program.ask(b"place 7 8\n", last or b"place")
        program.ask(b"undo\n", last or b"undo")
    seconds = time.perf_counter() - started
    program.close()
    return ROUND_TRIPS / seconds


def start_up(path: str) -> tuple[float, float]:
    """Milliseconds to the first reply, and resident MiB once each game has been started."""
    started = time.perf_counter()
    program = Program(path)
    program.ask(b"isready\n", b"ok")
    millis = (time.perf_counter() - started) * 1000
    for game in (b"snake", b"gomoku", b"xiangqi"):
        program.ask(b"newgame %s\n" % game, b"ok")
    mib = program.resident_kib() / 1024
    program.close()
    return millis, mib


def growth(path: str, script: Callable[[int], bytes]) -> float:
    """How many times longer ten times the moves take."""
    short, long = (min(piped(path, script(n)) for _ in range(3)) for n in (10_000, 100_000))
    return long / short


def compare(name: str, ours: Callable[[], float], theirs: Callable[[], float], runs: int) -> None:
    """Prints the median rates of alternating runs, and their ratio."""
    pairs = [(ours(), theirs()) for _ in range(runs)]
    our_rate, their_rate = (statistics.median(rates) for rates in zip(*pairs, strict=True))
    print(f"{name}: {our_rate:,.0f} against {their_rate:,.0f} a second", end=", ")
    print(f"{our_rate / their_rate:.2f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boardline")
    parser.add_argument("fairy_stockfish")
    parser.add_argument("--runs", type=int, default=3, help="take the median of this many")
    arguments = parser.parse_args()
    ours, peer, runs = arguments.boardline, arguments.fairy_stockfish, arguments.runs

    peer_setup = [(b"ucci\n", b"ucciok"), (b"position startpos\nisready\n", b"readyok")]
    compare(
        "Xiangqi perft 5",
        lambda: perft(ours, [(b"newgame xiangqi\n", b"ok")], b"perft 5\n", b"perft"),
        lambda: perft(peer, peer_setup, b"go perft 5\n", b"Nodes searched"),
        runs,
    )
    compare(
        "place and undo in bulk, against isready",
        lambda: bulk(ours, b"newgame gomoku\n", b"place 7 8\nundo\n"),
        lambda: bulk(peer, b"uci\n", b"isready\nisready\n"),
        runs,
    )
    setup, steps = batch_script(ours)
    compare(
        f"Observed steps of {BATCH_GAMES} games of Snake, against isready",
        lambda: batch(ours, setup, steps),
        lambda: bulk(peer, b"uci\n", b"isready\nisready\n"),
        runs,
    )
    for game, move in [(b"snake size=10", b"u"), (b"gomoku", b"7,7"), (b"xiangqi", b"h2e2")]:
        print(f"An idle game of {game.decode()}: {idle_game(ours, game, move):.1f} KiB")
    compare(
        "Lock-step round trips, against cat",
        lambda: lock_step(ours, b"ok"),
        lambda: lock_step("cat", None),
        3 * runs,
    )
    millis, mib = zip(*(start_up(ours) for _ in range(20)), strict=True)
    print(f"First reply: {statistics.median(millis):.1f} ms; idle: {max(mib):.1f} MiB")

    circle = b"move r\nmove d\nmove l\nmove u\n"
    shuffle = b" b0c2 b9c7 c2b0 c7b9"
    snake = growth(ours, lambda n: b"newgame snake seed=1\n" + circle * n + b"undo\n" * 4 * n)
    xiangqi = growth(ours, lambda n: b"newgame xiangqi\nposition startpos moves" + shuffle * n)
    print(f"Ten times the moves: {snake:.1f} times in Snake, {xiangqi:.1f} in Xiangqi")


if __name__ == "__main__":
    main()
