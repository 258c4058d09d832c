"""Times Xiangqi's `solve` and `go mate`, by CPU time. Linux only: it reads /proc.

Usage: python3 tests/compare/xiangqi_solver.py BOARDLINE MATES... [--endings FILE]

The files are tab-separated, and lines that start with # are skipped. A mate is a FEN and its
moves. An ending is a name, a FEN, `win`, `loss` or `draw`, and the winner's moves.
"""

import argparse
import re
import statistics
import sys
from pathlib import Path

from speed import Program


def rows(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def cpu_seconds(program: Program) -> float:
    threads = Path(f"/proc/{program.process.pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def peak_mib(program: Program) -> float:
    found = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{program.process.pid}/status").read_text())
    assert found
    return int(found[1]) / 1024


def answer(program: Program, command: str) -> str:
    """All the replies to a command."""
    program.input.write(f"{command}\n".encode())
    program.input.flush()
    replies = ""
    while (reply := program.output.readline().decode()) != "ok\n":
        if not reply or reply.startswith("error"):
            sys.exit(f"{command}: {reply or 'no reply'}")
        replies += reply
    return replies


def timed(program: Program, fen: str, command: str) -> tuple[str, float]:
    """The replies to a command in a new game, and the CPU time of that command alone."""
    answer(program, "newgame xiangqi")
    answer(program, f"position fen {fen}")
    started = cpu_seconds(program)
    replies = answer(program, command)
    return replies, cpu_seconds(program) - started


def time_mates(path: str, command: str, mates: list[list[str]]) -> list[float]:
    """The seconds for each mate, in one process. `command` has {} for the moves."""
    program = Program(path)
    times = []
    for fen, moves, *_ in mates:
        replies, seconds = timed(program, fen, command.format(moves))
        found = re.findall(r"(?:score mate |solution win moves=)(\d+)", replies)
        if not found or int(found[-1]) > int(moves):
            sys.exit(f"{path}: no mate in {moves} from {fen}")
        times.append(seconds)
    program.close()
    return times


def report_mates(path: str, mates: list[list[str]], runs: int) -> None:
    for command in ["solve mate {}", "solve", "go mate {}"]:
        rounds = [time_mates(path, command, mates) for _ in range(runs)]
        total = statistics.median(map(sum, rounds))
        slowest = statistics.median(map(max, rounds))
        print(
            f"{command.format('N')}: {len(mates)} mates in {total:.3f} s,",
            f"the slowest in {slowest:.3f} s",
        )


def check_endings(path: str, endings: list[list[str]]) -> None:
    """Solves each in a new process, so that its table is built in the time."""
    slowest = largest = 0.0
    for _, fen, verdict, moves, *_ in endings:
        program = Program(path)
        replies, seconds = timed(program, fen, "solve")
        slowest = max(slowest, seconds)
        largest = max(largest, peak_mib(program))
        program.close()
        expected = "solution draw" if verdict == "draw" else f"solution {verdict} moves={moves} "
        if expected not in replies:
            sys.exit(f"{fen}: expected {expected}, got {replies}")
    print(f"{len(endings)} endings exact: at most {slowest:.3f} s and {largest:.0f} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boardline")
    parser.add_argument("mates", type=Path, nargs="+")
    parser.add_argument("--endings", type=Path)
    parser.add_argument("--runs", type=int, default=5, help="take the median of this many")
    arguments = parser.parse_args()
    mates = [row for path in arguments.mates for row in rows(path)]
    report_mates(arguments.boardline, mates, arguments.runs)
    if arguments.endings:
        check_endings(arguments.boardline, rows(arguments.endings))


if __name__ == "__main__":
    main()
