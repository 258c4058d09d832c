"""Times and checks `guess` and `boardline puzzles`, by CPU time. Linux only: it reads /proc.

Usage: puzzles.py BOARDLINE solutions XIANGQI_PROBLEMS GOMOKU_PROBLEMS
       puzzles.py BOARDLINE first-moves XIANGQI_MATES... [--every N]
       puzzles.py BOARDLINE mine FOLDER [--games N] [--check N]

The problems and mates are the files of xiangqi_solver.py and gomoku_solver.py.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
from collections import Counter
from pathlib import Path

import review
from gomoku_solver import problem
from speed import Program
from xiangqi_solver import answer, cpu_seconds, rows

SHORT_MATE = 3
# `mine --check` gives `solve` so many nodes after each other first move.
CHECK_NODES = 1_000_000


def value(replies: str, key: str) -> str:
    found = re.search(rf"\b{key}=(\S+)", replies)
    return found[1] if found else ""


def run(program: Program, commands: list[str]) -> None:
    for command in commands:
        answer(program, command)


def guess(program: Program, move: str) -> tuple[str, float]:
    started = cpu_seconds(program)
    replies = answer(program, f"guess {move}")
    return replies, cpu_seconds(program) - started


def xiangqi_setup(fen: str) -> list[str]:
    return ["newgame xiangqi", f"position fen {fen}"]


def follow(program: Program, setup: list[str], is_recorded: bool) -> tuple[list[float], int]:
    """Guesses along `solve`'s line, and solves again where the defence is another.

    Gives the seconds of each answer, and how often the defence was another.
    """
    run(program, setup)
    line = value(answer(program, "solve"), "pv").split(";")
    if is_recorded:
        run(program, [f"variation {' '.join(line)}", f"goto -{len(line)}"])
    times = []
    departures = 0
    while True:
        replies, seconds = guess(program, line[0])
        times.append(seconds)
        if value(replies, "verdict") == "solved" and "\nresult " in replies:
            return times, departures
        if value(replies, "verdict") != "right":
            sys.exit(f"{setup}: {replies}")
        if re.findall(r"^played (\S+)", replies, re.MULTILINE) == line[:2]:
            line = line[2:]
        else:
            departures += 1
            line = value(answer(program, "solve"), "pv").split(";")


def solutions(path: str, xiangqi: Path, gomoku: Path) -> None:
    setups = {
        "Xiangqi": [xiangqi_setup(row[0]) for row in rows(xiangqi)],
        "Gomoku": [
            [f"newgame gomoku {puzzle.settings}", f"position startpos moves {puzzle.moves}"]
            for puzzle in map(problem, rows(gomoku))
        ],
    }
    program = Program(path)
    for game, problems in setups.items():
        for is_recorded in [False, True]:
            results = [follow(program, setup, is_recorded) for setup in problems]
            times = [seconds for answers, _ in results for seconds in answers]
            print(
                f"{game}, {'with' if is_recorded else 'without'} the solution in the record:",
                f"{len(problems)} solved in {len(times)} guesses, median",
                f"{statistics.median(times):.3f} s, slowest {max(times):.3f} s;",
                f"{sum(departures for _, departures in results)} other defences",
            )
    program.close()


def legal(program: Program) -> list[str]:
    return [word for word in answer(program, "legal").split()[1:] if "=" not in word]


def wins(program: Program, move: str, limits: str = "") -> bool:
    """Whether the move wins at once, or `solve` proves a loss after it."""
    replies = answer(program, f"move {move}")
    is_won = "-wins" in replies
    if "\nresult " not in replies:
        is_won = "solution loss" in answer(program, f"solve {limits}")
    answer(program, "undo")
    return is_won


def first_moves(path: str, files: list[Path], every: int) -> None:
    program = Program(path)
    fens = [row[0] for file in files for row in rows(file) if int(row[1]) <= SHORT_MATE]
    cases = []
    for fen in fens:
        run(program, xiangqi_setup(fen))
        cases += [(fen, move) for move in legal(program)]
    verdicts: Counter[str] = Counter()
    times = []
    for fen, move in cases[::every]:
        run(program, xiangqi_setup(fen))
        is_won = wins(program, move)
        replies, seconds = guess(program, move)
        verdict = value(replies, "verdict")
        if is_won == (verdict == "wrong"):
            print(f"{fen}: {move} is {verdict}, and solve says otherwise")
            verdict = "at odds with solve"
        verdicts[verdict] += 1
        times.append(seconds)
    program.close()
    print(
        f"{len(times)} of the {len(cases)} first moves of {len(fens)} mates: {dict(verdicts)};",
        f"median {statistics.median(times):.2f} s, slowest {max(times):.2f} s",
    )


def mine(path: str, folder: Path, games: int, checked: int) -> None:
    """Takes files at even steps through the folder, and checks the first puzzles."""
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    sample = [str(file) for file in files[:: max(len(files) // games, 1)][:games]]
    before = review.cpu_seconds()
    command = [path, "puzzles", *sample, "--out", "-", "--format", "jsonl"]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    seconds = review.cpu_seconds() - before
    puzzles = [json.loads(line) for line in done.stdout.splitlines()]
    lengths = Counter((len(puzzle["moves"]) + 1) // 2 for puzzle in puzzles)
    print(
        f"{len(sample)} files, {seconds / len(sample):.3f} s each: {len(puzzles)} puzzles,",
        f"by the winner's moves {dict(sorted(lengths.items()))}",
    )
    program = Program(path)
    flawed = 0
    for puzzle in puzzles[:checked]:
        game, fen = f"{puzzle['game']} {puzzle['settings']}", puzzle["fens"][0]
        run(program, [f"newgame {game}", f"position fen {fen}"])
        keys = [move for move in legal(program) if wins(program, move, f"nodes {CHECK_NODES}")]
        if keys != puzzle["moves"][:1]:
            print(f"{fen}: won by {keys}")
            flawed += 1
    program.close()
    print(f"{flawed} of {len(puzzles[:checked])} have other winning moves than their own")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boardline")
    jobs = parser.add_subparsers(dest="job", required=True)
    job = jobs.add_parser("solutions")
    job.add_argument("xiangqi", type=Path)
    job.add_argument("gomoku", type=Path)
    job = jobs.add_parser("first-moves")
    job.add_argument("mates", type=Path, nargs="+")
    job.add_argument("--every", type=int, default=1, help="take only every Nth move")
    job = jobs.add_parser("mine")
    job.add_argument("folder", type=Path)
    job.add_argument("--games", type=int, default=1000)
    job.add_argument("--check", type=int, default=0, help="try every move of so many puzzles")
    given = parser.parse_args()
    if given.job == "solutions":
        solutions(given.boardline, given.xiangqi, given.gomoku)
    elif given.job == "first-moves":
        first_moves(given.boardline, given.mates, given.every)
    else:
        mine(given.boardline, given.folder, given.games, given.check)


if __name__ == "__main__":
    main()
