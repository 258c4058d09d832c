"""Times Gomoku's `solve`, by CPU time. Linux only: it reads /proc.

Usage: python3 tests/compare/gomoku_solver.py BOARDLINE PROBLEMS WINS

The files are tab-separated, and lines that start with # are skipped. A problem is a size, a rule,
the moves as `row,col` from 1, and `vcf` or `vct`. A win is the moves of a freestyle game on 15x15
as `row,col` from 0, and the plies that it takes at most.
"""

import argparse
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from speed import Program
from xiangqi_solver import answer, cpu_seconds, rows

# A problem does not state its length, so any mate up to this will do.
LONGEST_MATE = 30
MAX_SECONDS = 5


@dataclass
class Puzzle:
    settings: str
    moves: str
    kind: str
    mate: int


def problem(row: list[str]) -> Puzzle:
    size, rule, moves, kind, *_ = row
    from_zero = re.sub(r"\d+", lambda number: str(int(number[0]) - 1), moves)
    return Puzzle(f"size={size} rule={rule}", from_zero, kind, LONGEST_MATE)


def win(row: list[str]) -> Puzzle:
    moves, plies, *_ = row
    return Puzzle("size=15", moves, "", int(plies) // 2 + 1)


def timed(program: Program, puzzle: Puzzle, command: str) -> tuple[str, float]:
    """The replies to a command in a new game, and the CPU time of that command alone."""
    answer(program, f"newgame gomoku {puzzle.settings}")
    answer(program, f"position startpos moves {puzzle.moves}")
    started = cpu_seconds(program)
    replies = answer(program, f"{command} movetime {MAX_SECONDS * 1000}")
    return replies, cpu_seconds(program) - started


def time_wins(path: str, command: str, puzzles: list[Puzzle]) -> list[float | None]:
    """The seconds for each win, or None if it was not proved."""
    program = Program(path)
    times: list[float | None] = []
    for puzzle in puzzles:
        line = command.format(kind=puzzle.kind, mate=puzzle.mate)
        replies, seconds = timed(program, puzzle, line)
        is_proved = "solution win" in replies
        times.append(seconds if is_proved else None)
    program.close()
    return times


def report(path: str, puzzles: list[Puzzle]) -> None:
    for command in ["solve", "solve {kind}", "solve {kind} mate {mate}"]:
        times = time_wins(path, command, puzzles)
        proved = [seconds for seconds in times if seconds is not None]
        print(
            f"{command}: {len(proved)} of {len(puzzles)} proved in {sum(proved):.2f} s,",
            f"the slowest in {max(proved):.2f} s",
        )


def check_no_vcf(path: str, puzzles: list[Puzzle]) -> None:
    program = Program(path)
    for puzzle in puzzles:
        if puzzle.kind == "vct" and "solution none" not in timed(program, puzzle, "solve vcf")[0]:
            sys.exit(f"{puzzle.moves}: expected no win by fours")
    program.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boardline")
    parser.add_argument("problems", type=Path)
    parser.add_argument("wins", type=Path)
    arguments = parser.parse_args()
    puzzles = [*map(problem, rows(arguments.problems)), *map(win, rows(arguments.wins))]
    check_no_vcf(arguments.boardline, puzzles)
    report(arguments.boardline, puzzles)


if __name__ == "__main__":
    main()
